// The cells are laid end to end along a space-filling curve, each as long as its weight, and that
// line is cut into patches of equal length. A patch's roots are a scrambled van der Corput sequence
// on its stretch of the line: however many there are, they are spread evenly along it, and so over
// the skin, and the scrambling leaves no lattice.

#include "groom/scatter.h"

#include <algorithm>

#include "core/hash.h"
#include "groom/curves/bound_curves.h"

namespace pelage {

namespace {

constexpr int kTriesInCell = 32;  // of rejection sampling, before the cell's probes are used

// From 0 to 1. Each bit of the rank changes only those above it, so reversing them is an Owen
// scramble (Laine and Karras 2011, with the constants of Burley 2020).
double scrambledVanDerCorput(std::uint32_t rank, std::uint32_t scramble) {
  std::uint32_t x = rank + scramble;
  for (const std::uint32_t even : {0x6c50b47cU, 0xb82f1e52U, 0xc7afe638U, 0x8d22f6e6U})
    x ^= x * even;
  x = (x << 16U) | (x >> 16U);
  x = ((x & 0x00ff00ffU) << 8U) | ((x >> 8U) & 0x00ff00ffU);
  x = ((x & 0x0f0f0f0fU) << 4U) | ((x >> 4U) & 0x0f0f0f0fU);
  x = ((x & 0x33333333U) << 2U) | ((x >> 2U) & 0x33333333U);
  x = ((x & 0x55555555U) << 1U) | ((x >> 1U) & 0x55555555U);
  return (x + 0.5) * 0x1p-32;
}

glm::vec2 anywhereInTriangle(std::uint64_t random) {
  const glm::vec2 square(unitFromBits(random), unitFromBits(random >> 21U));
  const auto beyond = static_cast<float>(square.x + square.y > 1);
  return glm::abs(beyond - square);
}

// Each base-4 digit of `along` picks a quarter of what is left of the triangle, which keeps areas
// and keeps strata apart (Basu and Owen 2015).
glm::vec2 pointInTriangle(float along, std::uint64_t random) {
  constexpr int kLevels = 5;  // 1024 strata, about the most roots that a cell gets in practice
  constexpr int kPieces = 1 << (2 * kLevels);
  const int digits = std::clamp(static_cast<int>(along * kPieces), 0, kPieces - 1);
  glm::ivec2 corner(0);
  int side = 1 << kLevels;  // negative while the triangle is upside down
  for (int level = kLevels - 1; level >= 0; --level) {
    const int x = (digits >> (2 * level)) & 1;
    const int y = (digits >> (2 * level + 1)) & 1;
    side /= 2;
    corner += glm::ivec2(x, y) * side;
    side *= 1 - 2 * (x & y);
  }
  return (glm::vec2(corner) + anywhereInTriangle(random) * static_cast<float>(side)) /
         float{1 << kLevels};
}

}  // namespace

Root rootAt(SurfacePoint point) {
  constexpr int kWhole = static_cast<int>(kRootWeightScale);
  const glm::ivec2 weights(point.weights * kRootWeightScale + 0.5f);
  const int b1 = std::clamp(weights.x, 0, kWhole);
  return {point.triangle, static_cast<std::uint16_t>(b1),
          static_cast<std::uint16_t>(std::clamp(weights.y, 0, kWhole - b1))};
}

Scatter::Scatter(const RestSurface& surface, const GroomSettings& settings,
                 const BoundCurves* curves)
    : surface_(surface),
      curves_(curves),
      seed_(static_cast<std::uint32_t>(mixBits(settings.seed))),
      atVertices_(settings.scatter == ScatterMethod::Vertices),
      firstCell_(kPatches + 1) {
  if (curves != nullptr) {
    limit_ = curves->strands().size();
    area_ = curves->measures().area;
    return;
  }
  Occlusion occlusion = settings.covered ? Occlusion() : Occlusion(surface);
  Cells cells = cutIntoCells(surface, occlusion);
  // A part that is asked for by name, and is wholly under the skin, is an emitter such as a scalp.
  if (cells.list.empty() && cells.occludedArea > 0 && !settings.parts.empty()) {
    occlusion = {};
    cells = cutIntoCells(surface, occlusion);
  }
  if (cells.occludedArea > 0) occludedShare_ = cells.occludedArea / cells.surfaceArea;
  cells_ = std::move(cells.list);
  for (const Cell& cell : cells_) area_ += cell.weight;
  if (atVertices_) cells_ = cellsAtVertices(surface, occlusion, seed_);
  if (cells_.empty()) return;
  sortAlongSurface(surface, cells_);
  if (atVertices_) {
    sharePatchesByCount();
  } else {
    sharePatchesByWeight();
  }
}

void Scatter::sharePatchesByWeight() {
  limit_ = kMaxStrands;
  weightBefore_.resize(cells_.size() + 1);
  for (std::size_t i = 0; i < cells_.size(); ++i)
    weightBefore_[i + 1] = weightBefore_[i] + cells_[i].weight;
  for (std::uint32_t patch = 0; patch <= kPatches; ++patch) {
    const auto after = std::upper_bound(weightBefore_.begin(), weightBefore_.end() - 1,
                                        weightBefore_.back() * patch / kPatches);
    firstCell_[patch] = static_cast<std::uint32_t>(after - weightBefore_.begin()) - 1;
  }
}

void Scatter::sharePatchesByCount() {
  limit_ = static_cast<std::uint32_t>(cells_.size());
  for (std::uint32_t patch = 0; patch < kPatches; ++patch) {
    const std::uint32_t first = firstCell_[patch];
    const std::uint32_t count = (limit_ + kPatches - 1 - patchOfStrand(patch)) / kPatches;
    firstCell_[patch + 1] = first + count;
    for (std::uint32_t i = 1; i < count; ++i) {  // so that a lower count thins them evenly
      std::swap(cells_[first + i], cells_[first + hashPair(seed_, first + i) % (i + 1)]);
    }
  }
}

Root Scatter::root(std::uint32_t patch, std::uint32_t rank) const {
  if (curves_ != nullptr) return curves_->root(surface_, rank * kPatches + patchOfStrand(patch));
  std::uint32_t index = firstCell_[patch];
  if (atVertices_) {
    index += rank;
    if (index >= firstCell_[patch + 1]) return {};
    Root root = rootAt(cells_[index].at({0, 0}));
    surface_.describe(root, cells_[index].peak);
    return root;
  }
  const double share =
      scrambledVanDerCorput(rank, static_cast<std::uint32_t>(hashPair(seed_, patch)));
  const double along = (patch + share) * (weightBefore_.back() / kPatches);
  // A binary search with no branch to mispredict.
  for (std::uint32_t left = firstCell_[patch + 1] - index + 1; left > 1; left -= left / 2) {
    index += static_cast<std::uint32_t>(weightBefore_[index + left / 2] <= along) * (left / 2);
  }
  const Cell& cell = cells_[index];
  const float within = static_cast<float>(along - weightBefore_[index]) / cell.weight;
  return rootInCell(cell, std::min(within, 1.f), hashPair(~seed_, rank * kPatches + patch));
}

// Rejection against the maps themselves keeps their edges crisp within a cell.
Root Scatter::rootInCell(const Cell& cell, float along, std::uint64_t random) const {
  Root root = rootAt(cell.at(pointInTriangle(along, random)));
  float density = 1;
  if (surface_.densityVaries(cell.triangle)) {
    density = surface_.density(SurfacePoint::of(root));
    for (int tries = 0; tries < kTriesInCell && unitFromBits(random >> 42U) * cell.peak >= density;
         ++tries) {
      random = mixBits(random + 1);
      root = rootAt(cell.at(anywhereInTriangle(random)));
      density = surface_.density(SurfacePoint::of(root));
    }
    // If every try missed, use the probe that gave the cell its weight.
    for (std::size_t i = 0; i < Cell::kProbes.size() && density == 0; ++i) {
      root = rootAt(cell.at(Cell::kProbes[i]));
      density = surface_.density(cell.at(Cell::kProbes[i]));
    }
  }
  surface_.describe(root, density);
  return root;
}

Bounds Scatter::patchBounds(std::uint32_t patch) const {
  Bounds bounds;
  for (std::uint32_t id = patchOfStrand(patch); curves_ != nullptr && id < limit_; id += kPatches)
    bounds.add(surface_.position(curves_->strands()[id].skinPoint));
  const std::size_t end = std::min<std::size_t>(firstCell_[patch + 1] + 1, cells_.size());
  for (std::size_t i = firstCell_[patch]; i < end; ++i) {
    for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1)}) {
      bounds.add(surface_.position(cells_[i].at(corner)));
    }
  }
  return bounds;
}

}  // namespace pelage
