#include "model/geometry.h"

#include <cmath>

#include "core/vectors.h"

namespace pelage {

glm::vec3 cornerAngles(glm::uvec3 triangle, std::span<const glm::vec3> positions) {
  const auto edge = [&](std::uint32_t from, std::uint32_t to) {
    return unitOr(positions[to] - positions[from], glm::vec3(0));
  };
  const glm::vec3 ab = edge(triangle.x, triangle.y);
  const float a = std::acos(std::clamp(glm::dot(ab, edge(triangle.x, triangle.z)), -1.f, 1.f));
  const float b = std::acos(std::clamp(glm::dot(ab, edge(triangle.z, triangle.y)), -1.f, 1.f));
  return {a, b, std::max(glm::pi<float>() - a - b, 0.f)};
}

HalfEdge::HalfEdge(std::span<const glm::uvec3> triangles, std::span<const std::uint32_t> weld,
                   std::uint32_t index, int from)
    : triangle(index), corner(static_cast<std::uint8_t>(from)) {
  const glm::uvec2 ends = vertices(triangles);
  key = edgeKey(weld[ends.x], weld[ends.y]);
  rising = weld[ends.x] < weld[ends.y];
}

std::vector<HalfEdge> sortedHalfEdges(std::span<const glm::uvec3> triangles,
                                      std::span<const std::uint32_t> weld,
                                      const std::vector<bool>& chosen) {
  std::vector<HalfEdge> edges;
  for (std::uint32_t t = 0; t < triangles.size(); ++t) {
    for (int i = 0; i < 3 && chosen[t]; ++i) edges.emplace_back(triangles, weld, t, i);
  }
  std::ranges::sort(edges, {}, &HalfEdge::key);
  return edges;
}

}  // namespace pelage
