#pragma once

#include "render/light_volume.h"
#include "render/lighting.h"

namespace pelage {

// A map of the share of the fill lights that reaches the floor round some bodies.
class FloorOcclusion {
 public:
  // If the light has a floor. The atlases must have their matter. `side` is in texels.
  void trace(Lighting& light, std::span<const VolumeAtlas* const> atlases, int side);

 private:
  Texture open_;
};

}  // namespace pelage
