#include "groom/cells.h"

#include <tbb/parallel_sort.h>

#include <algorithm>

#include "core/hash.h"
#include "core/parallel.h"
#include "model/weld.h"

namespace pelage {

namespace {

// About how many cells the skin is cut into, if it has fewer triangles than that.
constexpr double kPlainCells = 8 * kPatches;
constexpr double kMappedCells = 128 * kPatches;
constexpr std::size_t kBatch = 64;  // triangles to a task

// Halves a triangle across its longest edge again and again (Rivara 1984), which makes stout cells
// even of a sliver.
class Cutter {
 public:
  Cutter(const Skin& skin, double skinArea, std::vector<Cell>& cells)
      : skin_(skin), skinArea_(skinArea), cells_(cells) {}

  void cut(std::uint32_t triangle, float area) {
    varies_ = skin_.densityVaries(triangle);
    cellArea_ = static_cast<float>(skinArea_ / (varies_ ? kMappedCells : kPlainCells));
    const glm::uvec3 t = skin_.model().triangles[triangle];
    const std::vector<glm::vec3>& p = skin_.positions();
    halve({.triangle = triangle}, {p[t.x], p[t.y], p[t.z]}, area);
  }

 private:
  void halve(Cell cell, std::array<glm::vec3, 3> points, float area) {
    int from = 0;
    float longest = 0;  // squared
    for (int i = 0; i < 3; ++i) {
      const glm::vec3 edge = points[(i + 1) % 3] - points[i];
      // The margin settles a tie the same way at any scale.
      if (glm::dot(edge, edge) > 1.001f * longest) {
        longest = glm::dot(edge, edge);
        from = i;
      }
    }
    const int to = (from + 1) % 3;
    const glm::uvec2 sum = glm::uvec2(cell.corners[from]) + glm::uvec2(cell.corners[to]);
    const bool exact = sum.x % 2 == 0 && sum.y % 2 == 0;
    if (longest < 7 * cellArea_ || area < 0.3f * cellArea_ || !exact) {
      weigh(cell, area);
      return;
    }
    for (const int moved : {to, from}) {
      Cell half = cell;
      std::array<glm::vec3, 3> halfPoints = points;
      half.corners[moved] = sum / 2U;
      halfPoints[moved] = (points[from] + points[to]) * 0.5f;
      halve(half, halfPoints, area / 2);
    }
  }

  void weigh(Cell cell, float area) {
    cell.weight = area;
    if (varies_) {
      float sum = 0;
      cell.peak = 0;
      for (const glm::vec2 probe : Cell::kProbes) {
        const float density = skin_.density(cell.at(probe));
        sum += density;
        cell.peak = std::max(cell.peak, density);
      }
      cell.weight *= sum / Cell::kProbes.size();
    }
    if (cell.weight > 0) cells_.push_back(cell);
  }

  const Skin& skin_;
  double skinArea_;
  std::vector<Cell>& cells_;
  bool varies_ = false;
  float cellArea_ = 0;
};

constexpr std::uint32_t kCurveBits = 10;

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

std::vector<Cell> cutIntoCells(const Skin& skin) {
  std::vector<float> areas(skin.model().triangles.size());
  parallelFor(areas.size(), [&](std::size_t t) { areas[t] = skin.furred(t) ? skin.area(t) : 0; });
  double skinArea = 0;
  for (const float area : areas) skinArea += area;

  std::vector<std::vector<Cell>> batches((areas.size() + kBatch - 1) / kBatch);
  const auto cutBatch = [&](std::size_t batch) {
    batches[batch].reserve(kBatch);
    Cutter cutter(skin, skinArea, batches[batch]);
    for (std::size_t t = batch * kBatch; t < std::min((batch + 1) * kBatch, areas.size()); ++t) {
      if (areas[t] > 0) cutter.cut(t, areas[t]);
    }
  };
  parallelFor(batches.size(), cutBatch, 1);

  std::size_t count = 0;
  for (const std::vector<Cell>& batch : batches) count += batch.size();
  std::vector<Cell> cells;
  cells.reserve(count);
  for (const std::vector<Cell>& batch : batches)
    cells.insert(cells.end(), batch.begin(), batch.end());
  return cells;
}

std::vector<Cell> cellsAtVertices(const Skin& skin, std::uint32_t seed) {
  const std::vector<std::uint32_t> weld = weldByPosition(skin.positions());
  std::vector<bool> seen(weld.size());
  std::vector<Cell> cells;
  for (std::uint32_t t = 0; t < skin.model().triangles.size(); ++t) {
    if (!skin.furred(t) || skin.area(t) == 0) continue;
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t place = weld[skin.model().triangles[t][i]];
      if (seen[place]) continue;
      seen[place] = true;
      Cell cell{.triangle = t, .weight = 1};
      cell.corners.fill(glm::u16vec2(cell.corners[i]));
      cell.peak = skin.density(cell.at({0, 0}));
      if (unitFromBits(hashPair(seed, place)) < cell.peak) cells.push_back(cell);
    }
  }
  return cells;
}

void sortAlongSkin(const Skin& skin, std::vector<Cell>& cells) {
  std::vector<glm::vec3> centres(cells.size());
  parallelFor(cells.size(),
              [&](std::size_t i) { centres[i] = skin.position(cells[i].at(Cell::kProbes[0])); });
  Bounds bounds;
  for (const glm::vec3 centre : centres) bounds.add(centre);
  const float steps = ((1U << kCurveBits) - 1) / std::max(bounds.longestSide(), 1e-20f);

  std::vector<std::uint64_t> keys(cells.size());  // the place on the curve, then the index
  parallelFor(cells.size(), [&](std::size_t i) {
    keys[i] = (std::uint64_t{hilbertIndex((centres[i] - bounds.min) * steps)} << 32U) | i;
  });
  tbb::parallel_sort(keys);
  std::vector<Cell> sorted(cells.size());
  parallelFor(cells.size(), [&](std::size_t i) { sorted[i] = cells[keys[i] & 0xffffffffU]; });
  cells = std::move(sorted);
}

}  // namespace pelage
