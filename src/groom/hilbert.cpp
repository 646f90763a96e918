#include "groom/hilbert.h"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include "core/parallel.h"
#include "model/pose.h"

namespace pelage {

namespace {

constexpr std::uint32_t kCurveBits = 10;  // an axis; three fit in 32 bits

// Skilling 2004, "Programming the Hilbert curve", without its branches.
std::uint32_t hilbertIndex(glm::uvec3 p) {
  for (std::uint32_t bit = kCurveBits - 1; bit > 0; --bit) {
    const std::uint32_t below = (1U << bit) - 1;
    const auto undo = [&](std::uint32_t& axis) {
      const std::uint32_t invert = 0 - ((axis >> bit) & 1U);
      const std::uint32_t exchange = (p.x ^ axis) & below & ~invert;
      axis ^= exchange;
      p.x ^= exchange | (below & invert);
    };
    undo(p.x);
    undo(p.y);
    undo(p.z);
  }
  const auto spread = [](std::uint32_t v) {
    v = (v | (v << 16U)) & 0x030000ffU;
    v = (v | (v << 8U)) & 0x0300f00fU;
    v = (v | (v << 4U)) & 0x030c30c3U;
    return (v | (v << 2U)) & 0x09249249U;
  };
  // The interleaved bits are the Gray code of the index.
  std::uint32_t index = (spread(p.x) << 2U) | (spread(p.y) << 1U) | spread(p.z);
  for (std::uint32_t shift = 1; shift < 32; shift *= 2) index ^= index >> shift;
  return index;
}

}  // namespace

std::vector<std::uint32_t> hilbertOrder(std::span<const glm::vec3> points) {
  const Bounds bounds = boundsOf(points);
  const float steps = ((1U << kCurveBits) - 1) / std::max(bounds.longestSide(), 1e-20f);
  std::vector<std::uint64_t> keys(points.size());  // the place on the curve, then the index
  parallelFor(keys.size(), [&](std::size_t i) {
    keys[i] = (std::uint64_t{hilbertIndex((points[i] - bounds.min) * steps)} << 32U) | i;
  });
  tbb::parallel_sort(keys);
  std::vector<std::uint32_t> order(keys.size());
  std::ranges::transform(keys, order.begin(),
                         [](std::uint64_t key) { return static_cast<std::uint32_t>(key); });
  return order;
}

}  // namespace pelage
