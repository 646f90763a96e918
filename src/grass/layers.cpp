#include "grass/layers.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/bounds.h"

namespace pelage {
namespace {

// Blades a square metre.
float layerDensity(unsigned layer) {
  return glsl::kDensestLayer / static_cast<float>(1U << layer);
}

double bladesIn(const GrassSpread& spread) {
  double count = 0;
  for (unsigned layer = 0; layer < glsl::kGrassLayers; ++layer) {
    count += layerDensity(layer) * std::numbers::pi * std::pow(spread.radius(layer), 2);
  }
  return count;
}

// `boundsWithin` gives the box to cover for a layer that ends at some distance.
template <class BoundsWithin>
GrassTiles coverLayers(const GrassSpread& spread, float limit, const BoundsWithin& boundsWithin) {
  GrassTiles tiles;
  for (unsigned layer = 0; layer < glsl::kGrassLayers; ++layer) {
    const float side = std::sqrt(glsl::kBladesATile / layerDensity(layer));
    const Bounds box = boundsWithin(std::min(spread.radius(layer), limit));
    const glm::ivec2 first(glm::floor(glm::vec2(box.min.x, box.min.z) / side));
    const glm::uvec2 size(glm::ivec2(glm::floor(glm::vec2(box.max.x, box.max.z) / side)) + 1 -
                          first);
    tiles.pass.windows[layer] = {first, size.x, tiles.count, side, spread.radius(layer)};
    tiles.count += size.x * size.y;
  }
  return tiles;
}

}  // namespace

float GrassSpread::radius(unsigned layer) const {
  return std::min(thinning * static_cast<float>(1U << layer), reach);
}

GrassSpread spreadGrass(double count) {
  // The reach of a million blades. It goes as the cube root, so fewer blades stay dense near by.
  constexpr double kUsualReach = 105;  // m
  GrassSpread spread{0, static_cast<float>(kUsualReach * std::cbrt(count / 1e6))};
  // Bisection, to a float's 24 bits.
  float step = spread.reach;
  for (int i = 0; i < 24; ++i) {
    step /= 2;
    if (bladesIn({spread.thinning + step, spread.reach}) <= count) spread.thinning += step;
  }
  spread.reach = spread.radius(glsl::kGrassLayers - 1);
  return spread;
}

GrassTiles tilesAround(const GrassSpread& spread, float limit, glm::vec3 eye) {
  return coverLayers(spread, limit, [&](float radius) { return Bounds{eye, eye}.grown(radius); });
}

GrassTiles tilesAhead(const GrassSpread& spread, float limit, const glsl::View& view,
                      float margin) {
  const glm::vec2 slope = (glm::max(view.centre, view.size - view.centre) + 2.f) / view.focal;
  const glm::vec3 flare = slope.x * glm::abs(view.right) + slope.y * glm::abs(view.down);
  return coverLayers(spread, limit, [&](float radius) {
    const glm::vec3 low = glm::min(view.ahead - flare, 0.f) * (radius + margin) - margin;
    const glm::vec3 high = glm::max(view.ahead + flare, 0.f) * (radius + margin) + margin;
    return Bounds{view.eye + glm::max(low, -radius), view.eye + glm::min(high, radius)};
  });
}

}  // namespace pelage
