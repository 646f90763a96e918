#pragma once

#include "render/light_volume.h"

namespace pelage {

// A map of the share of the fill lights that reaches the floor round some bodies.
class FloorOcclusion {
 public:
  // If the light has a floor. The volumes must have their matter. `side` is in texels.
  void trace(Lighting& light, std::span<const LightVolume* const> volumes, int side);

 private:
  Texture open_;
};

}  // namespace pelage
