#include "groom/cells.h"

#include <algorithm>

#include "core/hash.h"
#include "core/parallel.h"
#include "groom/hilbert.h"
#include "model/weld.h"

namespace pelage {

namespace {

// About how many cells the skin is cut into, if it has fewer triangles than that.
constexpr double kPlainCells = 8 * kPatches;
constexpr double kMappedCells = 128 * kPatches;
constexpr std::size_t kBatch = 64;  // triangles to a task

// A cell is whole once its longest edge squared, or its area, is below this many cell areas. An
// equilateral triangle has 2.3 of the first to each of the second; a sliver stops on the second.
constexpr float kLongestSquared = 7;
constexpr float kLeastArea = 0.3f;
constexpr float kTieMargin = 1.001f;  // settles a tie between edges the same way at any scale

// Where a cell is tested for occlusion: its centre, and just inside each corner.
constexpr std::array<glm::vec2, 4> kOcclusionProbes{
    {{1 / 3.f, 1 / 3.f}, {0.02f, 0.02f}, {0.96f, 0.02f}, {0.02f, 0.96f}}};

// Halves a triangle across its longest edge again and again (Rivara 1984), which makes stout cells
// even of a sliver.
class Bisector {
 public:
  Bisector(const RestSurface& surface, const Occlusion& occlusion, double surfaceArea, Cells& cells)
      : surface_(surface),
        tester_(occlusion),
        fineArea_(static_cast<float>(surfaceArea / kMappedCells)),
        plainArea_(static_cast<float>(surfaceArea / kPlainCells)),
        cells_(cells) {}

  void cut(std::uint32_t triangle, float area) {
    varies_ = surface_.densityVaries(triangle);
    const glm::uvec3 t = surface_.model().triangles[triangle];
    const std::vector<glm::vec3>& p = surface_.positions();
    halve({.triangle = triangle}, {p[t.x], p[t.y], p[t.z]}, area, true);
  }

 private:
  // How many of the probes are occluded. A speck of a cell has one answer for all of them.
  std::size_t occludedProbes(const Cell& cell, float area) {
    const auto occluded = [&](glm::vec2 probe) { return tester_.occluded(cell.at(probe)); };
    if (area < fineArea_) return occluded(kOcclusionProbes[0]) ? kOcclusionProbes.size() : 0;
    return static_cast<std::size_t>(std::ranges::count_if(kOcclusionProbes, occluded));
  }

  // `mayBeOccluded` while part of the cell may be occluded. Occlusion is tested on plain cells, and
  // on finer ones only along its edges.
  void halve(Cell cell, std::array<glm::vec3, 3> points, float area, bool mayBeOccluded) {
    int from = 0;
    float longest = 0;  // squared
    for (int i = 0; i < 3; ++i) {
      const glm::vec3 edge = points[(i + 1) % 3] - points[i];
      if (glm::dot(edge, edge) > kTieMargin * longest) {
        longest = glm::dot(edge, edge);
        from = i;
      }
    }
    const int to = (from + 1) % 3;
    const glm::uvec2 sum = glm::uvec2(cell.corners[from]) + glm::uvec2(cell.corners[to]);
    const bool exact = sum.x % 2 == 0 && sum.y % 2 == 0;
    const auto wholeAt = [&](float cellArea) {
      return longest < kLongestSquared * cellArea || area < kLeastArea * cellArea || !exact;
    };
    if (mayBeOccluded && wholeAt(plainArea_)) {
      const std::size_t occluded = occludedProbes(cell, area);
      mayBeOccluded = occluded > 0;
      if (occluded == kOcclusionProbes.size() || (mayBeOccluded && wholeAt(fineArea_))) {
        cells_.occludedArea += area;
        return;
      }
    }
    if (!mayBeOccluded && wholeAt(varies_ ? fineArea_ : plainArea_)) return weigh(cell, area);
    for (const int moved : {to, from}) {
      Cell half = cell;
      std::array<glm::vec3, 3> halfPoints = points;
      half.corners[moved] = sum / 2U;
      halfPoints[moved] = (points[from] + points[to]) * 0.5f;
      halve(half, halfPoints, area / 2, mayBeOccluded);
    }
  }

  void weigh(Cell cell, float area) {
    cell.weight = area;
    if (varies_) {
      float sum = 0;
      cell.peak = 0;
      for (const glm::vec2 probe : Cell::kProbes) {
        const float density = surface_.density(cell.at(probe));
        sum += density;
        cell.peak = std::max(cell.peak, density);
      }
      cell.weight *= sum / Cell::kProbes.size();
    }
    if (cell.weight > 0) cells_.list.push_back(cell);
  }

  const RestSurface& surface_;
  Occlusion::Tester tester_;
  float fineArea_, plainArea_;
  Cells& cells_;
  bool varies_ = false;
};

}  // namespace

Cells cutIntoCells(const RestSurface& surface, const Occlusion& occlusion) {
  std::vector<float> areas(surface.model().triangles.size());
  parallelFor(areas.size(),
              [&](std::size_t t) { areas[t] = surface.furred(t) ? surface.area(t) : 0; });
  double surfaceArea = 0;
  for (const float area : areas) surfaceArea += area;

  std::vector<Cells> batches((areas.size() + kBatch - 1) / kBatch);
  const auto cutBatch = [&](std::size_t batch) {
    batches[batch].list.reserve(kBatch);
    Bisector bisector(surface, occlusion, surfaceArea, batches[batch]);
    for (std::size_t t = batch * kBatch; t < std::min((batch + 1) * kBatch, areas.size()); ++t) {
      if (areas[t] > 0) bisector.cut(t, areas[t]);
    }
  };
  parallelFor(batches.size(), cutBatch, 1);

  std::size_t count = 0;
  for (const Cells& batch : batches) count += batch.list.size();
  Cells cells{.surfaceArea = surfaceArea};
  cells.list.reserve(count);
  for (const Cells& batch : batches) {
    cells.list.insert(cells.list.end(), batch.list.begin(), batch.list.end());
    cells.occludedArea += batch.occludedArea;
  }
  return cells;
}

std::vector<Cell> cellsAtVertices(const RestSurface& surface, const Occlusion& occlusion,
                                  std::uint32_t seed) {
  Occlusion::Tester tester(occlusion);
  const std::vector<std::uint32_t> weld = weldByPosition(surface.positions());
  std::vector<bool> seen(weld.size());
  std::vector<Cell> cells;
  for (std::uint32_t t = 0; t < surface.model().triangles.size(); ++t) {
    if (!surface.furred(t) || surface.area(t) == 0) continue;
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t place = weld[surface.model().triangles[t][i]];
      if (seen[place]) continue;
      seen[place] = true;
      Cell cell{.triangle = t, .weight = 1};
      cell.corners.fill(glm::u16vec2(cell.corners[i]));
      if (tester.occluded(cell.at({0, 0}))) continue;
      cell.peak = surface.density(cell.at({0, 0}));
      if (unitFromBits(hashPair(seed, place)) < cell.peak) cells.push_back(cell);
    }
  }
  return cells;
}

void sortAlongSurface(const RestSurface& surface, std::vector<Cell>& cells) {
  std::vector<glm::vec3> centres(cells.size());
  parallelFor(cells.size(),
              [&](std::size_t i) { centres[i] = surface.position(cells[i].at(Cell::kProbes[0])); });
  const std::vector<std::uint32_t> order = hilbertOrder(centres);
  std::vector<Cell> sorted(cells.size());
  parallelFor(cells.size(), [&](std::size_t i) { sorted[i] = cells[order[i]]; });
  cells = std::move(sorted);
}

}  // namespace pelage
