#include "model/orient.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/hash.h"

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
  std::vector<std::uint32_t> leader(weld.begin(), weld.end());
  const auto find = [&](std::uint32_t v) {
    while (leader[v] != v) v = leader[v] = leader[leader[v]];
    return v;
  };
  for (const glm::uvec3 triangle : triangles) {
    const glm::uvec3 found(find(triangle.x), find(triangle.y), find(triangle.z));
    leader[found.x] = leader[found.y] = leader[found.z] = std::min({found.x, found.y, found.z});
  }
  for (std::uint32_t v = 0; v < leader.size(); ++v) leader[v] = find(v);
  return leader;
}

// Flips triangles among `members` until each agrees with its neighbours across two-sided edges.
void windAlike(std::span<glm::uvec3> triangles, std::span<const std::uint32_t> members,
               std::span<const std::uint32_t> weld) {
  struct Side {
    std::uint64_t edge;
    std::uint32_t member;
    bool rising;
  };
  const auto sideOf = [&](std::uint32_t member, int corner) {
    const glm::uvec3 corners = weldedCorners(triangles[members[member]], weld);
    const std::uint32_t from = corners[corner];
    const std::uint32_t to = corners[(corner + 1) % 3];
    return Side{(std::uint64_t{std::min(from, to)} << 32U) | std::max(from, to), member, from < to};
  };
  std::vector<Side> sides;
  for (std::uint32_t member = 0; member < members.size(); ++member) {
    for (int corner = 0; corner < 3; ++corner) sides.push_back(sideOf(member, corner));
  }
  std::ranges::sort(sides, {}, &Side::edge);

  const auto apexOf = [&](const Side& side) {
    const glm::uvec3 corners = weldedCorners(triangles[members[side.member]], weld);
    return corners.x ^ corners.y ^ corners.z ^
           static_cast<std::uint32_t>(side.edge ^ (side.edge >> 32U));
  };
  std::vector<bool> reached(members.size());
  std::vector<std::uint32_t> pending;
  const auto spreadFrom = [&](const Side& side) {
    const auto shared = std::ranges::lower_bound(sides, side.edge, {}, &Side::edge);
    if (std::ranges::upper_bound(sides, side.edge, {}, &Side::edge) - shared != 2) return;
    const Side& other = shared[shared[0].member == side.member ? 1 : 0];
    // A face that is there twice is not its own neighbour.
    if (reached[other.member] || apexOf(other) == apexOf(side)) return;
    reached[other.member] = true;
    pending.push_back(other.member);
    glm::uvec3& neighbour = triangles[members[other.member]];
    if (other.rising == side.rising) std::swap(neighbour.y, neighbour.z);
  };
  for (std::uint32_t start = 0; start < members.size(); ++start) {
    if (!reached[start]) pending.push_back(start);
    reached[start] = true;
    while (!pending.empty()) {
      const std::uint32_t member = pending.back();
      pending.pop_back();
      for (int corner = 0; corner < 3; ++corner) spreadFrom(sideOf(member, corner));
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

  std::vector<std::uint32_t> mixed;
  for (std::uint32_t t = 0; t < triangles.size(); ++t) {
    const Shell& shell = shells[leader[triangles[t].x]];
    if (shell.unpaired == 0 && shell.unbalanced != 0) mixed.push_back(t);
  }
  if (!mixed.empty()) {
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
