// A feature is a small island of bald skin, a small shell of its own, or a small spot of another
// shade. Each kind counts only while it is rare: a leopard's spots and a heap of pebbles are not
// eyes.

#include "groom/features.h"

#include <algorithm>
#include <utility>

#include "model/weld.h"

namespace pelage {

namespace {

// As shares of the survey's span.
constexpr float kClearReach = 0.17f;
constexpr float kClearStep = 0.01f;
constexpr float kSampleSpacing = 0.004f;

constexpr float kMostClearSteps = 128;  // along the longest side

constexpr std::size_t kMostClearPoints = 10'000;  // more is dust, and would take long

// The largest island that is a feature, and the most of them together, as shares of the area.
struct Rarity {
  double each;
  double all;
};

// Adds points on the small ones among the connected pieces of the triangles that `belongs` accepts.
template <class Belongs>
void addIslands(const Skin& skin, const Survey& survey, const std::vector<std::uint32_t>& weld,
                Rarity rarity, const Belongs& belongs, std::vector<glm::vec3>& points) {
  const std::vector<glm::uvec3>& triangles = skin.model().triangles;
  std::vector<std::uint32_t> parent = weld;
  const auto islandOf = [&](std::uint32_t v) {
    while (parent[v] != v) v = parent[v] = parent[parent[v]];
    return v;
  };
  std::vector<std::uint32_t> members;
  for (std::uint32_t t = 0; t < triangles.size(); ++t) {
    if (!belongs(t)) continue;
    members.push_back(t);
    for (int i = 1; i < 3; ++i) {
      const std::uint32_t a = islandOf(triangles[t].x);
      const std::uint32_t b = islandOf(triangles[t][i]);
      parent[std::max(a, b)] = std::min(a, b);
    }
  }
  std::vector<double> areas(parent.size());
  for (const std::uint32_t t : members) areas[islandOf(triangles[t].x)] += survey.areas[t];
  std::erase_if(members, [&](std::uint32_t t) {
    return areas[islandOf(triangles[t].x)] > rarity.each * survey.area;
  });
  double total = 0;
  for (const std::uint32_t t : members) total += survey.areas[t];
  if (total > rarity.all * survey.area) return;
  for (const std::uint32_t t : members) {
    survey.sample(t, kSampleSpacing * survey.span,
                  [&](SkinPoint point, float) { points.push_back(skin.position(point)); });
  }
}

struct Spot {
  glm::vec3 position;
  float shade;  // the logarithm of its brightness
  float area;
};

std::vector<Spot> sampleShades(const Skin& skin, const Survey& survey) {
  constexpr float kBlack = 0.005f;
  const float spacing = kSampleSpacing * survey.span;
  std::vector<Spot> spots;
  float passed = 0;  // area since the last spot, so that a dense mesh gives no more of them
  for (std::uint32_t t = 0; t < survey.areas.size(); ++t) {
    survey.sample(t, spacing, [&](SkinPoint point, float area) {
      passed += area;
      if (passed < 0.5f * spacing * spacing) return;
      const glm::vec4 colour = skin.baseColour(point);
      const float brightness = std::max({colour.r, colour.g, colour.b, 0.f});
      spots.push_back(
          {skin.position(point), std::log(brightness + kBlack), std::exchange(passed, 0.f)});
    });
  }
  return spots;
}

// The places that are far darker or lighter than nearly all the skin around them.
std::vector<Spot> findSpots(const Skin& skin, const Survey& survey) {
  constexpr float kLeastContrast = 0.9f;  // in shade
  constexpr float kSameShade = 0.2f;
  constexpr float kLeastDeviations = 2.2f;  // the edge of a large patch has about 1
  constexpr double kMostSpots = 0.02;       // of the area
  const float size = std::max(0.04f * survey.span, survey.bounds.longestSide() / 64);
  std::vector<Spot> spots = sampleShades(skin, survey);

  // Sums of the area, of the shade and of its square.
  Lattice<glm::vec3> own(survey.bounds, size, glm::vec3(0));
  Lattice<glm::vec3> nearby = own;
  for (const Spot& spot : spots) {
    own.nearest(spot.position) += glm::vec3(1, spot.shade, spot.shade * spot.shade) * spot.area;
  }
  for (const Spot& spot : spots) {
    const glm::vec3 sums = std::exchange(own.nearest(spot.position), glm::vec3(0));
    if (sums.x == 0) continue;
    nearby.around(spot.position, 1.5f * size, [&](glm::vec3& node, float) { node += sums; });
  }
  // The least and the greatest shade of the skin that does not stand out.
  Lattice<glm::vec2> usual(survey.bounds, size, glm::vec2(1e9f, -1e9f));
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
  if (total > kMostSpots * survey.area) return {};

  // The corner of a large patch stands out too, but the rest of the patch is close by.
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

Lattice<float> measureClearance(const Skin& skin, const Survey& survey, glm::vec3 up) {
  const std::vector<std::uint32_t> weld = weldByPosition(skin.positions());
  std::vector<glm::vec3> points;
  addIslands(
      skin, survey, weld, {0.03, 0.2}, [&](std::uint32_t t) { return !skin.furred(t); }, points);
  addIslands(
      skin, survey, weld, {0.02, 0.05}, [&](std::uint32_t t) { return skin.furred(t); }, points);
  // Spots are the weakest sign: they are sought only where a face may be, if none was found there.
  const auto low = [&](glm::vec3 point) {
    return glm::dot(point - survey.bounds.centre(), up) <
           -0.1f * glm::dot(survey.bounds.size(), up);
  };
  if (std::ranges::all_of(points, low)) {
    for (const Spot& spot : findSpots(skin, survey)) {
      if (!low(spot.position)) points.push_back(spot.position);
    }
  }
  if (points.empty()) return {};

  const float reach = kClearReach * survey.span;
  Bounds bounds;
  for (const glm::vec3 point : points) bounds.add(point);
  bounds = bounds.grown(reach);
  const float step = std::max(kClearStep * survey.span, bounds.longestSide() / kMostClearSteps);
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
