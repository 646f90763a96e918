#include "model/orient.h"

#include <algorithm>
#include <vector>

#include "core/disjoint_sets.h"
#include "core/hash.h"
#include "model/geometry.h"

namespace pelage {

namespace {

// Hashes of a closed shell's edges cancel, so it is recognised without finding any neighbour.
struct Shell {
  std::uint64_t unpaired = 0;    // 0 if every edge has an even number of triangles
  std::uint64_t unbalanced = 0;  // 0 if as many of them run along it as against it
  double volume = 0;             // times six
  double area = 0;               // times two
};

glm::uvec3 weldedCorners(glm::uvec3 triangle, std::span<const std::uint32_t> weld) {
  return {weld[triangle.x], weld[triangle.y], weld[triangle.z]};
}

// For each welded vertex, the lowest one that triangles connect it with.
std::vector<std::uint32_t> connect(std::span<const glm::uvec3> triangles,
                                   std::span<const std::uint32_t> weld) {
  DisjointSets sets(std::vector(weld.begin(), weld.end()));
  for (const glm::uvec3 triangle : triangles) {
    sets.join(triangle.x, triangle.y);
    sets.join(triangle.x, triangle.z);
  }
  std::vector<std::uint32_t> leader(weld.size());
  for (std::uint32_t v = 0; v < leader.size(); ++v) leader[v] = sets.find(v);
  return leader;
}

// Flips chosen triangles until each agrees with its neighbours across manifold edges.
void windAlike(std::span<glm::uvec3> triangles, const std::vector<bool>& chosen,
               std::span<const std::uint32_t> weld) {
  const std::vector<HalfEdge> edges = sortedHalfEdges(triangles, weld, chosen);
  const auto apexOf = [&](const HalfEdge& edge) {
    const glm::uvec3 corners = weldedCorners(triangles[edge.triangle], weld);
    return corners.x ^ corners.y ^ corners.z ^
           static_cast<std::uint32_t>(edge.key ^ (edge.key >> 32U));
  };

  std::vector<bool> reached(triangles.size());
  std::vector<std::uint32_t> pending;
  const auto spreadAcross = [&](const HalfEdge& edge) {
    const auto shared = std::ranges::lower_bound(edges, edge.key, {}, &HalfEdge::key);
    if (std::ranges::upper_bound(edges, edge.key, {}, &HalfEdge::key) - shared != 2) return;
    const HalfEdge& other = shared[shared[0].triangle == edge.triangle ? 1 : 0];
    // A face that is there twice is not its own neighbour.
    if (reached[other.triangle] || apexOf(other) == apexOf(edge)) return;
    reached[other.triangle] = true;
    pending.push_back(other.triangle);
    glm::uvec3& neighbour = triangles[other.triangle];
    if (other.rising == edge.rising) std::swap(neighbour.y, neighbour.z);
  };
  for (std::uint32_t start = 0; start < triangles.size(); ++start) {
    if (chosen[start] && !reached[start]) pending.push_back(start);
    reached[start] = true;
    while (!pending.empty()) {
      const std::uint32_t t = pending.back();
      pending.pop_back();
      for (int corner = 0; corner < 3; ++corner) spreadAcross({triangles, weld, t, corner});
    }
  }
}

std::vector<Shell> measureShells(std::span<const glm::uvec3> triangles,
                                 std::span<const glm::vec3> positions,
                                 std::span<const std::uint32_t> weld,
                                 std::span<const std::uint32_t> leader) {
  std::vector<Shell> shells(positions.size());
  for (const glm::uvec3 triangle : triangles) {
    const glm::uvec3 corners = weldedCorners(triangle, weld);
    Shell& shell = shells[leader[corners.x]];
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t from = corners[i];
      const std::uint32_t to = corners[(i + 1) % 3];
      if (from == to) continue;
      const std::uint64_t hash = hashPair(std::min(from, to), std::max(from, to));
      shell.unpaired ^= hash;
      shell.unbalanced += from < to ? hash : 0 - hash;
    }
    const glm::vec3 a = positions[corners.x];
    const glm::vec3 normal = glm::cross(positions[corners.y] - a, positions[corners.z] - a);
    shell.volume += glm::dot(normal, a - positions[leader[corners.x]]);
    shell.area += glm::length(normal);
  }
  return shells;
}

}  // namespace

std::vector<bool> orientClosedShells(std::span<glm::uvec3> triangles,
                                     std::span<const glm::vec3> positions,
                                     std::span<const std::uint32_t> weld) {
  const std::vector<std::uint32_t> leader = connect(triangles, weld);
  std::vector<Shell> shells = measureShells(triangles, positions, weld, leader);

  std::vector<bool> mixed(triangles.size());
  for (std::uint32_t t = 0; t < triangles.size(); ++t) {
    const Shell& shell = shells[leader[triangles[t].x]];
    mixed[t] = shell.unpaired == 0 && shell.unbalanced != 0;
  }
  if (std::ranges::any_of(mixed, std::identity())) {
    windAlike(triangles, mixed, weld);
    shells = measureShells(triangles, positions, weld, leader);
  }

  std::vector<bool> closed;
  closed.reserve(triangles.size());
  for (glm::uvec3& triangle : triangles) {
    const Shell& shell = shells[leader[triangle.x]];
    closed.push_back(shell.unbalanced == 0);
    // A two-sided sheet is closed too, but its volume is only rounding error.
    if (shell.unbalanced == 0 && shell.volume < -1e-5 * shell.area * std::sqrt(shell.area)) {
      std::swap(triangle.y, triangle.z);
    }
  }
  return closed;
}

}  // namespace pelage
