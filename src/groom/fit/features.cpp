// A feature is a small island of bald skin, a small shell of its own, or a small spot of another
// shade. Each kind counts only while it is rare: a leopard's spots and a heap of pebbles are not
// eyes.

#include <algorithm>
#include <utility>

#include "core/disjoint_sets.h"
#include "groom/fit/measures.h"
#include "model/weld.h"

namespace pelage {

namespace {

// As shares of SurfaceMetrics::span.
constexpr float kClearReach = 0.17f;      // from an eye to the back of the head
constexpr float kClearStep = 0.01f;       // the field's spacing: about an eye's width
constexpr float kSampleSpacing = 0.004f;  // puts several samples on an eye

constexpr float kMostClearSteps = 128;  // along the longest side

constexpr std::size_t kMostClearPoints = 10'000;  // each marks thousands of nodes

// The largest island that is a feature, and the most of them together, as shares of the area.
struct Rarity {
  double each;
  double all;
};
// Baldness is good evidence, so hooves and horns may be large; a separate shell is weaker.
constexpr Rarity kBaldIslands{0.03, 0.2};
constexpr Rarity kSeparateShells{0.02, 0.05};

// Adds points on the small ones among the connected pieces of the triangles that `belongs` accepts.
template <class Belongs>
void addIslands(const RestSurface& surface, const SurfaceMetrics& metrics,
                const std::vector<std::uint32_t>& weld, Rarity rarity, const Belongs& belongs,
                std::vector<glm::vec3>& points) {
  const std::vector<glm::uvec3>& triangles = surface.model().triangles;
  DisjointSets islands(weld);
  std::vector<std::uint32_t> members;
  for (std::uint32_t t = 0; t < triangles.size(); ++t) {
    if (!belongs(t)) continue;
    members.push_back(t);
    for (int i = 1; i < 3; ++i) islands.join(triangles[t].x, triangles[t][i]);
  }
  std::vector<double> areas(weld.size());
  for (const std::uint32_t t : members) areas[islands.find(triangles[t].x)] += metrics.areas[t];
  std::erase_if(members, [&](std::uint32_t t) {
    return areas[islands.find(triangles[t].x)] > rarity.each * metrics.area;
  });
  double total = 0;
  for (const std::uint32_t t : members) total += metrics.areas[t];
  if (total > rarity.all * metrics.area) return;
  for (const std::uint32_t t : members) {
    metrics.sample(t, kSampleSpacing * metrics.span,
                   [&](SurfacePoint point, float) { points.push_back(surface.position(point)); });
  }
}

struct Spot {
  glm::vec3 position;
  float shade;  // the logarithm of its brightness
  float area;
};

std::vector<Spot> sampleShades(const RestSurface& surface, const SurfaceMetrics& metrics) {
  constexpr float kBlack = 0.005f;  // added before the logarithm, so that near-blacks are alike
  const float spacing = kSampleSpacing * metrics.span;
  std::vector<Spot> spots;
  float passed = 0;  // area since the last spot, so that a dense mesh gives no more of them
  for (std::uint32_t t = 0; t < metrics.areas.size(); ++t) {
    metrics.sample(t, spacing, [&](SurfacePoint point, float area) {
      passed += area;
      if (passed < 0.5f * spacing * spacing) return;
      const glm::vec4 colour = surface.baseColour(point);
      const float brightness = std::max({colour.r, colour.g, colour.b, 0.f});
      spots.push_back(
          {surface.position(point), std::log(brightness + kBlack), std::exchange(passed, 0.f)});
    });
  }
  return spots;
}

// The places that are far darker or lighter than nearly all the skin around them.
std::vector<Spot> findSpots(const RestSurface& surface, const SurfaceMetrics& metrics) {
  constexpr float kLeastContrast = 0.9f;    // in shade: 2.5 times as bright or dark
  constexpr float kSameShade = 0.2f;        // within about a fifth
  constexpr float kLeastDeviations = 2.2f;  // the edge of a large patch has about 1
  constexpr double kMostSpots = 0.02;       // of the area
  constexpr float kCellSize = 0.04f;        // of the span: several eyes wide
  constexpr float kMostCellsASide = 64;
  constexpr float kSurround = 1.5f;  // cells that a spot is compared across, each way
  const float size =
      std::max(kCellSize * metrics.span, metrics.bounds.longestSide() / kMostCellsASide);
  std::vector<Spot> spots = sampleShades(surface, metrics);

  // Sums of the area, of the shade and of its square.
  Lattice<glm::vec3> own(metrics.bounds, size, glm::vec3(0));
  Lattice<glm::vec3> nearby = own;
  for (const Spot& spot : spots) {
    own.nearest(spot.position) += glm::vec3(1, spot.shade, spot.shade * spot.shade) * spot.area;
  }
  for (const Spot& spot : spots) {
    const glm::vec3 sums = std::exchange(own.nearest(spot.position), glm::vec3(0));
    if (sums.x == 0) continue;
    nearby.around(spot.position, kSurround * size, [&](glm::vec3& node, float) { node += sums; });
  }
  // The least and the greatest shade of the skin that does not stand out.
  Lattice<glm::vec2> usual(metrics.bounds, size, glm::vec2(1e9f, -1e9f));
  std::erase_if(spots, [&](const Spot& spot) {
    const glm::vec3 sums = nearby.at(spot.position);
    const float mean = sums.y / sums.x;
    const float deviation = std::sqrt(std::max(sums.z / sums.x - mean * mean, 0.f));
    if (std::abs(spot.shade - mean) > std::max(kLeastContrast, kLeastDeviations * deviation)) {
      return false;
    }
    glm::vec2& range = usual.nearest(spot.position);
    range = {std::min(range.x, spot.shade), std::max(range.y, spot.shade)};
    return true;
  });
  double total = 0;
  for (const Spot& spot : spots) total += spot.area;
  if (total > kMostSpots * metrics.area) return {};

  // The corner of a large patch stands out too. It is told by ordinary skin of its shade nearby.
  std::erase_if(spots, [&](const Spot& spot) {
    bool matched = false;
    usual.around(spot.position, size, [&](glm::vec2 range, float) {
      matched = matched || (spot.shade > range.x - kSameShade && spot.shade < range.y + kSameShade);
    });
    return matched;
  });
  return spots;
}

}  // namespace

Lattice<float> measureClearance(const RestSurface& surface, const SurfaceMetrics& metrics,
                                glm::vec3 up) {
  const std::vector<std::uint32_t> weld = weldByPosition(surface.positions());
  std::vector<glm::vec3> points;
  addIslands(
      surface, metrics, weld, kBaldIslands, [&](std::uint32_t t) { return !surface.furred(t); },
      points);
  addIslands(
      surface, metrics, weld, kSeparateShells, [&](std::uint32_t t) { return surface.furred(t); },
      points);
  // Spots are the weakest sign. They count only high on the body, and only if no island is there.
  constexpr float kLowestFace = -0.1f;  // of the height, from the middle
  const auto low = [&](glm::vec3 point) {
    return glm::dot(point - metrics.bounds.centre(), up) <
           kLowestFace * glm::dot(metrics.bounds.size(), up);
  };
  if (std::ranges::all_of(points, low)) {
    for (const Spot& spot : findSpots(surface, metrics)) {
      if (!low(spot.position)) points.push_back(spot.position);
    }
  }
  if (points.empty()) return {};

  const float reach = kClearReach * metrics.span;
  const Bounds bounds = boundsOf(points).grown(reach);
  const float step = std::max(kClearStep * metrics.span, bounds.longestSide() / kMostClearSteps);
  Lattice<std::uint8_t> taken(bounds, step, 0);
  std::erase_if(points,
                [&](glm::vec3 point) { return std::exchange(taken.nearest(point), 1) != 0; });
  if (points.size() > kMostClearPoints) return {};

  Lattice<float> field(bounds, step, reach * reach);
  for (const glm::vec3 point : points) {
    field.around(point, reach, [](float& node, float squared) { node = std::min(node, squared); });
  }
  // The points kept are up to a step apart, so what is nearer than that is on the feature.
  const float margin = std::min(step, 0.5f * reach);
  for (float& node : field.values()) node = (std::sqrt(node) - margin) / (reach - margin);
  return field;
}

}  // namespace pelage
