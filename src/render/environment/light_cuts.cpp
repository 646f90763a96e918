#include "render/environment/light_cuts.h"

#include <algorithm>

#include "render/environment/equirect.h"

namespace pelage {
namespace {

float greyOf(glm::vec3 colour) {
  return (colour.r + colour.g + colour.b) / 3;
}

// Light from some directions, summed. In doubles, since a sun's size is 1e-5 of its moment.
struct LightSum {
  glm::dvec3 irradiance{0};
  glm::dvec3 moment{0};  // of the directions, weighted by energy
  double energy = 0;

  void add(glm::vec3 direction, glm::vec3 light) {
    irradiance += light;
    moment += glm::dvec3(direction) * double{greyOf(light)};
    energy += greyOf(light);
  }
  void add(const LightSum& other) {
    irradiance += other.irradiance;
    moment += other.moment;
    energy += other.energy;
  }
  glm::vec3 direction() const {
    return glm::length(moment) > 0 ? glm::normalize(moment) : glm::dvec3(0, 1, 0);
  }
  // Half the energy times its mean square distance from direction().
  double spread() const { return std::max(energy - glm::length(moment), 0.0); }
  // Of the even cone that has the same spread.
  float solidAngle() const {
    return energy > 0 ? static_cast<float>(4 * glm::pi<double>() * spread() / energy) : 0;
  }
  SoftLight light() const { return {direction(), irradiance, solidAngle()}; }
};

struct BrightTexel {
  glm::vec3* radiance;
  glm::vec3 direction;
  float solidAngle;
};
using BrightRegion = std::vector<BrightTexel>;

// Of the texels that are brighter than `least`. With `excess`, only their light above that counts.
LightSum sumOver(const BrightRegion& region, float least, bool excess) {
  LightSum sum;
  for (const BrightTexel& texel : region) {
    const float grey = greyOf(*texel.radiance);
    if (grey <= least) continue;
    sum.add(texel.direction, *texel.radiance * texel.solidAngle * (excess ? 1 - least / grey : 1));
  }
  return sum;
}

// How well a light would serve as the key: a sun beats the glow round it, which has more energy.
double keyMerit(const LightSum& light) {
  constexpr float kWidest = 1;        // sr: 65 degrees across, past which a shadow has no shape
  constexpr float kSmall = 0.01f;     // sr: smaller lights are no better
  constexpr float kSizePower = 0.3f;  // by eye, on photographs of sunsets and studios
  if (light.solidAngle() > kWidest) return 0;
  return light.energy / std::pow(kSmall + light.solidAngle(), kSizePower);
}

// The mean radiance just round a light, whose own texels are brighter than `least`.
glm::vec3 radianceRound(const HdrImage& picture, const Equirect& sphere, const SoftLight& light,
                        float least) {
  constexpr float kLeastReach = 0.03f;  // radians: a few texels
  const float edge = std::cos(1.5f * std::acos(light.edgeCosine()) + kLeastReach);
  glm::vec4 sum(0);
  for (int y = 0; y < picture.size.y; ++y) {
    for (int x = 0; x < picture.size.x; ++x) {
      if (glm::dot(sphere.direction(x, y), light.direction) < edge) continue;
      const glm::vec3 radiance = picture.row(y)[x];
      if (greyOf(radiance) <= least) sum += sphere.solidAngle(y) * glm::vec4(radiance, 1);
    }
  }
  return sum.w > 0 ? glm::vec3(sum) / sum.w : glm::vec3(0);
}

// The connected regions that are brighter than `least`.
std::vector<BrightRegion> brightRegions(HdrImage& picture, const Equirect& sphere, float least) {
  const glm::ivec2 size = picture.size;
  std::vector<BrightRegion> regions;
  std::vector<bool> seen(picture.pixels.size());
  std::vector<glm::ivec2> open;
  const auto visit = [&](int x, int y) {
    if (y < 0 || y >= size.y) return;
    const int at = y * size.x + x;
    if (greyOf(picture.pixels[at]) <= least || seen[at]) return;
    seen[at] = true;
    open.emplace_back(x, y);
  };
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      visit(x, y);
      if (!open.empty()) regions.emplace_back();
      while (!open.empty()) {
        const glm::ivec2 at = open.back();
        open.pop_back();
        regions.back().push_back(
            {&picture.row(at.y)[at.x], sphere.direction(at.x, at.y), sphere.solidAngle(at.y)});
        visit((at.x + 1) % size.x, at.y);
        visit((at.x + size.x - 1) % size.x, at.y);
        visit(at.x, at.y - 1);
        visit(at.x, at.y + 1);
      }
    }
  }
  return regions;
}

// The picture's light in cells of a few degrees, less those that are black.
std::vector<LightSum> lightCells(const HdrImage& picture, bool upperHalf) {
  constexpr glm::ivec2 kCells{64, 32};
  const Equirect sphere(picture.size);
  std::vector<LightSum> cells(std::size_t{kCells.x} * kCells.y);
  for (int y = 0; y < picture.size.y / (upperHalf ? 2 : 1); ++y) {
    for (int x = 0; x < picture.size.x; ++x) {
      const glm::ivec2 cell = glm::ivec2(x, y) * kCells / picture.size;
      cells[cell.y * kCells.x + cell.x].add(sphere.direction(x, y),
                                            picture.row(y)[x] * sphere.solidAngle(y));
    }
  }
  std::erase_if(cells, [](const LightSum& cell) { return cell.energy <= 0; });
  return cells;
}

// One round of Lloyd's (1982) algorithm: each cell joins the nearest of the directions.
std::vector<LightSum> gatherRound(const std::vector<LightSum>& cells,
                                  const std::vector<glm::vec3>& directions) {
  std::vector<LightSum> clusters(directions.size());
  for (const LightSum& cell : cells) {
    const glm::vec3 toward(cell.moment / cell.energy);
    const auto nearest =
        std::ranges::max_element(directions, {}, [&](glm::vec3 d) { return glm::dot(d, toward); });
    clusters[nearest - directions.begin()].add(cell);
  }
  return clusters;
}

}  // namespace

SoftLight extractKeyLight(HdrImage& picture) {
  constexpr float kLeastContrast = 4;   // to the picture's mean, for a texel to be part of a light
  constexpr double kLeastShare = 0.01;  // of the picture's energy, for a shadow to show
  const Equirect sphere(picture.size);
  double total = 0;
  for (int y = 0; y < picture.size.y; ++y) {
    for (const glm::vec3 radiance : picture.row(y))
      total += greyOf(radiance) * sphere.solidAngle(y);
  }
  const auto mean = static_cast<float>(total / (4 * glm::pi<double>()));

  const std::vector<BrightRegion> regions = brightRegions(picture, sphere, kLeastContrast * mean);
  const BrightRegion* best = nullptr;
  float bestLeast = 0;
  double bestMerit = 0;
  for (const BrightRegion& region : regions) {
    for (float least = kLeastContrast * mean;; least *= 2) {
      const LightSum core = sumOver(region, least, true);
      if (core.energy <= kLeastShare * total) break;
      if (keyMerit(core) <= bestMerit) continue;
      best = &region;
      bestLeast = least;
      bestMerit = keyMerit(core);
    }
  }
  if (best == nullptr) return {};

  const glm::vec3 behind =
      radianceRound(picture, sphere, sumOver(*best, bestLeast, false).light(), bestLeast);
  LightSum key;
  for (const BrightTexel& texel : *best) {
    if (greyOf(*texel.radiance) <= bestLeast) continue;
    const glm::vec3 left = glm::min(behind, *texel.radiance);
    key.add(texel.direction, (*texel.radiance - left) * texel.solidAngle);
    *texel.radiance = left;
  }
  return key.light();
}

// Weighted k-means, grown by splitting the cluster whose energy is most spread (Linde, Buzo and
// Gray 1980). A small bright light so gets a cluster to itself, and keeps its size.
std::vector<SoftLight> cutIntoLights(const HdrImage& picture, int count, bool upperHalf) {
  constexpr int kRoundsASplit = 4;
  constexpr float kNudge = 0.02f;  // radians between the halves of a split, at first
  const std::vector<LightSum> cells = lightCells(picture, upperHalf);
  std::vector<LightSum> clusters = gatherRound(cells, {{0, 1, 0}});
  const auto directionsOf = [&] {
    std::vector<glm::vec3> directions;
    for (const LightSum& cluster : clusters) directions.push_back(cluster.direction());
    return directions;
  };
  for (int split = 1; split < count && !cells.empty(); ++split) {
    std::vector<glm::vec3> directions = directionsOf();
    const auto widest =
        std::ranges::max_element(clusters, {}, &LightSum::spread) - clusters.begin();
    const glm::vec3 centre = directions[widest];
    // Toward the cell of its own that adds most to its spread.
    glm::vec3 toward = centre;
    double most = 0;
    for (const LightSum& cell : cells) {
      const glm::vec3 moment(cell.moment / cell.energy);
      const float nearness = glm::dot(moment, centre);
      const double spread = cell.energy * (1 - nearness);
      const auto nearer = [&](glm::vec3 other) { return glm::dot(moment, other) > nearness; };
      if (spread <= most || std::ranges::any_of(directions, nearer)) continue;
      most = spread;
      toward = moment;
    }
    directions.push_back(glm::normalize(centre + kNudge * (toward - centre)));
    clusters = gatherRound(cells, directions);
    for (int round = 1; round < kRoundsASplit; ++round)
      clusters = gatherRound(cells, directionsOf());
  }
  std::vector<SoftLight> lights;
  for (const LightSum& cluster : clusters) {
    if (cluster.energy > 0) lights.push_back(cluster.light());
  }
  return lights;
}

}  // namespace pelage
