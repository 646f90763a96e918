#pragma once

#include "grass/blocks.h"
#include "render/view.h"

namespace pelage {

// How far from the eye the layers of shaders/grass/blocks.h are drawn.
struct GrassSpread {
  float thinning = 0;  // m, for the densest
  float reach = 0;     // m, for any

  float radius(unsigned layer) const;
};

// The spread that puts `count` blades round an eye on the ground. A higher count only draws each
// layer farther, so it keeps the blades that were there.
GrassSpread spreadGrass(double count);

// Tiles for a kernel to grow.
struct GrassTiles {
  glsl::GrassPass pass{};
  std::uint32_t count = 0;
};

// Those of every layer within `limit` metres of the eye.
GrassTiles tilesAround(const GrassSpread& spread, float limit, glm::vec3 eye);
// Of those, each layer's rectangle that holds all within `margin` metres of the view.
GrassTiles tilesAhead(const GrassSpread& spread, float limit, const glsl::View& view, float margin);

}  // namespace pelage
