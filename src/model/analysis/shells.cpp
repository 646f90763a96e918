#include "model/analysis/shells.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/disjoint_sets.h"
#include "model/weld.h"

namespace pelage {

namespace {

constexpr double kMostOpening = 0.3;       // of the area; half a ball has 0.5
constexpr double kLeastPlumpness = 0.004;  // a spider has 0.02

// The box that the middle half of the area lies in, along each axis.
Bounds middleOf(std::span<const ShellBox> boxes, double total) {
  std::vector<std::pair<float, double>> ends(boxes.size());
  const auto quartile = [&](const auto& endOf) {
    for (std::size_t i = 0; i < boxes.size(); ++i) ends[i] = {endOf(boxes[i]), boxes[i].area};
    std::ranges::sort(ends);
    double passed = 0;
    for (const auto& [end, area] : ends) {
      passed += area;
      if (passed >= total / 4) return end;
    }
    return ends.back().first;
  };
  Bounds middle;
  for (int axis = 0; axis < 3; ++axis) {
    middle.min[axis] = quartile([&](const ShellBox& box) { return box.bounds.min[axis]; });
    middle.max[axis] = -quartile([&](const ShellBox& box) { return -box.bounds.max[axis]; });
  }
  return middle;
}

float gapBetween(const Bounds& a, const Bounds& b) {
  return glm::length(glm::max(glm::max(a.min - b.max, b.min - a.max), 0.f));
}

DisjointSets connectVertices(const Model& model, std::span<const std::uint32_t> weld,
                             const TriangleMask& counted) {
  struct Visit {
    const Part* part = nullptr;
    std::uint32_t vertex = 0;
  };
  std::vector<Visit> lastAt(weld.size());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> contacts;  // between parts
  DisjointSets sets(weld.size());
  for (const Part& part : model.parts) {
    for (std::uint32_t t = part.firstTriangle; t < part.firstTriangle + part.triangleCount; ++t) {
      for (int i = 0; i < 3 && counted[t]; ++i) {
        const std::uint32_t vertex = model.triangles[t][i];
        sets.join(model.triangles[t].x, vertex);
        Visit& last = lastAt[weld[vertex]];
        if (last.part == &part) {
          sets.join(last.vertex, vertex);
          continue;
        }
        if (last.part != nullptr) contacts.emplace_back(last.vertex, vertex);
        last = {&part, vertex};
      }
    }
  }
  for (auto& [a, b] : contacts) std::tie(a, b) = std::pair(sets.find(a), sets.find(b));
  std::ranges::sort(contacts);
  for (std::size_t i = 1; i < contacts.size(); ++i) {
    if (contacts[i] == contacts[i - 1]) sets.join(contacts[i].first, contacts[i].second);
  }
  return sets;
}

}  // namespace

void SurfaceSums::add(glm::uvec3 triangle, std::span<const glm::vec3> positions) {
  if (triangles++ == 0) origin_ = positions[triangle.x];
  glm::dvec3 centre(0);
  for (int i = 0; i < 3; ++i) {
    bounds.add(positions[triangle[i]]);
    centre += (glm::dvec3(positions[triangle[i]]) - origin_) / 3.0;
  }
  const glm::dvec3 outward = areaVector(triangle, positions);
  const double own = glm::length(outward);
  area += own;
  opening += outward;
  moment_ += centre * own;
  flux_ += glm::dot(centre, outward);
}

double SurfaceSums::plumpness() const {
  if (area == 0) return 0;
  // By the divergence theorem, about the centroid.
  const double volume = (flux_ - glm::dot(moment_ / area, opening)) / 3;
  return volume / (area * std::sqrt(area));
}

bool SurfaceSums::wraps() const {
  return glm::length(opening) < kMostOpening * area;
}

bool SurfaceSums::solid() const {
  return wraps() && plumpness() > kLeastPlumpness;
}

bool SurfaceSums::insideOut() const {
  return wraps() && plumpness() < -kLeastPlumpness;
}

Bounds Shells::bounds() const {
  Bounds whole;
  for (const SurfaceSums& shell : list) whole.add(shell.bounds);
  return whole;
}

TriangleMask Shells::trianglesOf(const std::vector<bool>& chosen) const {
  if (std::ranges::none_of(chosen, std::identity())) return {};
  TriangleMask mask(ofTriangle.size());
  for (std::size_t t = 0; t < mask.size(); ++t) {
    mask[t] = ofTriangle[t] != kNone && chosen[ofTriangle[t]];
  }
  return mask;
}

Shells findShells(const Model& model, std::span<const glm::vec3> positions,
                  const TriangleMask& counted) {
  const std::vector<glm::uvec3>& triangles = model.triangles;
  // The other vertices are parked on one of these, so that they do not coarsen the weld.
  const glm::vec3 parked =
      positions[triangles[std::ranges::find(counted, true) - counted.begin()].x];
  std::vector<glm::vec3> used(positions.size(), parked);
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    for (int i = 0; i < 3 && counted[t]; ++i) used[triangles[t][i]] = positions[triangles[t][i]];
  }
  Shells shells{.ofTriangle = std::vector(triangles.size(), Shells::kNone),
                .ofVertex = std::vector(positions.size(), Shells::kNone),
                .weld = weldByPosition(used)};
  DisjointSets sets = connectVertices(model, shells.weld, counted);
  std::vector<std::uint32_t> shellOfSet(positions.size(), Shells::kNone);
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    if (!counted[t]) continue;
    std::uint32_t& shell = shellOfSet[sets.find(triangles[t].x)];
    if (shell == Shells::kNone) {
      shell = static_cast<std::uint32_t>(shells.list.size());
      shells.list.emplace_back();
    }
    shells.ofTriangle[t] = shell;
    for (int i = 0; i < 3; ++i) shells.ofVertex[triangles[t][i]] = shell;
    shells.list[shell].add(triangles[t], positions);
  }
  return shells;
}

std::vector<bool> withBulk(std::span<const ShellBox> boxes, float gap) {
  // A tenth of the area may lie five sides farther off: it is a second animal, and no speck.
  constexpr double kSidesPerShare = 50;
  // The bulk at least doubles its reach along a trail of pieces, so this spans any real model.
  constexpr int kMostRounds = 32;
  double total = 0;
  for (const ShellBox& box : boxes) total += box.area;
  std::vector<bool> joined(boxes.size(), boxes.size() == 1 || total == 0);
  if (joined.empty() || joined[0]) return joined;

  Bounds bulk = middleOf(boxes, total);
  double outside = total;
  bool grew = true;
  for (int round = 0; round < kMostRounds && grew; ++round) {
    const Bounds before = bulk;
    const double sides = round == 0 ? 0 : gap + kSidesPerShare * std::max(outside / total, 0.0);
    grew = round == 0;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      if (joined[i] || gapBetween(before, boxes[i].bounds) > sides * before.longestSide()) continue;
      joined[i] = grew = true;
      bulk.add(boxes[i].bounds);
      outside -= boxes[i].area;
    }
  }
  return joined;
}

}  // namespace pelage
