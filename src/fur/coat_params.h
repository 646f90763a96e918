#pragma once

#include <cstdint>

#include "fur/blocks.h"
#include "settings/fur_settings.h"

namespace pelage {

// What a coat needs to know of where it grows.
struct CoatSite {
  float restScale = 1;  // metres in one of the model's units
  bool mirrored = false;
  bool hasGround = false;
  glm::vec3 tint{1};  // of the surface, linear
  bool surfaceHasColours = false;
  glm::mat3 stretch{1};  // upright from the model's axes, with model.scale; it keeps volumes
};

// The optical depth, straight down, of `strands` on `area` square metres of skin.
float coatDepth(const FurSettings& fur, std::uint32_t strands, float area);

// The settings in the shaders' terms, for such a coat.
glsl::CoatParams coatParams(const FurSettings& fur, const CoatSite& site, std::uint32_t strands,
                            float area);

// Segments that draw the coat's strands smoothly, when all must have the same number.
std::uint32_t evenSegments(const FurSettings& fur);

// How far, in metres, an unpainted strand can reach from its root.
float furReach(const FurSettings& fur);

}  // namespace pelage
