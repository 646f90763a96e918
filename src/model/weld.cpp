#include "model/weld.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/hash.h"
#include "core/parallel.h"
#include "model/pose.h"

namespace pelage {

std::vector<std::uint32_t> weldByPosition(std::span<const glm::vec3> points) {
  const Bounds bounds = boundsOf(points);
  // Cells are a power of two wide and centred on its multiples, so that round coordinates, where
  // seams tend to lie, are far from their borders.
  const double perUnit = std::ldexp(1.0, 19 - std::ilogb(std::max(bounds.longestSide(), 1e-30f)));
  const glm::dvec3 origin = glm::floor(glm::dvec3(bounds.min) * perUnit) - 0.5;
  std::vector<std::uint64_t> cells(points.size());
  parallelFor(points.size(), [&](std::size_t i) {
    const glm::vec<3, std::uint64_t> cell(glm::dvec3(points[i]) * perUnit - origin);
    cells[i] = cell.x | (cell.y << 21U) | (cell.z << 42U);
  });

  constexpr std::uint32_t kFree = ~0U;
  std::vector<std::uint32_t> table(std::bit_ceil(2 * points.size() + 1), kFree);
  const std::size_t mask = table.size() - 1;
  std::vector<std::uint32_t> first(points.size());
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    std::size_t slot = mixBits(cells[i]) & mask;
    while (table[slot] != kFree && cells[table[slot]] != cells[i]) slot = (slot + 1) & mask;
    if (table[slot] == kFree) table[slot] = i;
    first[i] = table[slot];
  }
  return first;
}

}  // namespace pelage
