#pragma once

#include <array>

#include "render/lighting.h"

namespace pelage {

// What stands between the key light and the floor, with mipmaps, so that a penumbra of any width
// takes the same few lookups.
class FloorShadow {
 public:
  // From the light's shadow maps, if it has a floor.
  void cast(Lighting& light);

  static std::size_t bytesFor(int shadowSize);

 private:
  std::array<Texture, 2> casters_;  // near and far
};

}  // namespace pelage
