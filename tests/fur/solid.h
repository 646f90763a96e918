#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/bounds.h"

namespace pelage {

// Tells exactly whether a point is inside a mesh of closed shells, which may overlap, by its
// winding number: the signed count of the triangles that a ray from it crosses. Three rays vote, so
// that a small hole in a shell misleads nothing.
class Solid {
 public:
  Solid(std::span<const glm::vec3> positions, std::span<const glm::uvec3> triangles)
      : positions_(positions), triangles_(triangles) {
    for (const glm::vec3& position : positions) bounds_.add(position);
    for (int axis = 0; axis < 3; ++axis) {
      columns_[axis].resize(std::size_t{kCells} * kCells);
      for (std::uint32_t t = 0; t < triangles.size(); ++t) {
        Bounds box;
        for (int i = 0; i < 3; ++i) box.add(positions[triangles[t][i]]);
        const glm::ivec2 first = cellOf(box.min, axis);
        const glm::ivec2 last = cellOf(box.max, axis);
        for (int y = first.y; y <= last.y; ++y) {
          for (int x = first.x; x <= last.x; ++x) columns_[axis][y * kCells + x].push_back(t);
        }
      }
    }
  }

  bool holds(glm::vec3 point) const {
    int votes = 0;
    for (int axis = 0; axis < 3; ++axis) votes += winding(point, axis) > 0 ? 1 : 0;
    return votes >= 2;
  }

 private:
  static constexpr int kCells = 128;

  // With `axis` as Z, keeping the handedness.
  static glm::vec3 along(glm::vec3 v, int axis) {
    return {v[(axis + 1) % 3], v[(axis + 2) % 3], v[axis]};
  }

  glm::ivec2 cellOf(glm::vec3 point, int axis) const {
    const glm::vec2 share(along((point - bounds_.min) / bounds_.size(), axis));
    return glm::clamp(glm::ivec2(share * float{kCells}), 0, kCells - 1);
  }

  int winding(glm::vec3 point, int axis) const {
    const glm::ivec2 cell = cellOf(point, axis);
    int sum = 0;
    for (const std::uint32_t t : columns_[axis][cell.y * kCells + cell.x]) {
      const glm::dvec3 a = along(positions_[triangles_[t].x] - point, axis);
      const glm::dvec3 b = along(positions_[triangles_[t].y] - point, axis);
      const glm::dvec3 c = along(positions_[triangles_[t].z] - point, axis);
      const double u = b.x * c.y - b.y * c.x;
      const double v = c.x * a.y - c.y * a.x;
      const double w = a.x * b.y - a.y * b.x;
      const double side = u > 0 ? 1 : -1;
      const bool covers = u * side > 0 && v * side > 0 && w * side > 0;
      if (covers && side * (u * a.z + v * b.z + w * c.z) > 0) sum += static_cast<int>(side);
    }
    return sum;
  }

  std::span<const glm::vec3> positions_;
  std::span<const glm::uvec3> triangles_;
  Bounds bounds_;
  std::array<std::vector<std::vector<std::uint32_t>>, 3> columns_;  // triangles over each cell
};

}  // namespace pelage
