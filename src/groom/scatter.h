#pragma once

#include <cstdint>
#include <vector>

#include "groom/cells.h"

namespace pelage {

class BoundCurves;

// Of length 0, with the weights rounded.
Root rootAt(SurfacePoint point);

// The endless sequence of roots in each patch. Any one can be had alone, and on any thread.
class Scatter {
 public:
  // `surface` must outlive this, and so must `curves`, whose roots it then gives.
  Scatter(const RestSurface& surface, const GroomSettings& settings,
          const BoundCurves* curves = nullptr);

  // Has length 0 if the strand's id is not below limit().
  Root root(std::uint32_t patch, std::uint32_t rank) const;

  // Holds all the roots that the patch can have, in the rest pose.
  Bounds patchBounds(std::uint32_t patch) const;

  std::uint32_t limit() const { return limit_; }
  float area() const { return static_cast<float>(area_); }
  float occludedShare() const { return static_cast<float>(occludedShare_); }

 private:
  void sharePatchesByWeight();
  void sharePatchesByCount();
  Root rootInCell(const Cell& cell, float along, std::uint64_t random) const;

  const RestSurface& surface_;
  const BoundCurves* curves_;
  std::uint32_t seed_;
  bool atVertices_;
  std::vector<Cell> cells_;
  std::vector<double> weightBefore_;      // each cell, and after the last
  std::vector<std::uint32_t> firstCell_;  // of each patch, and after the last
  double area_ = 0;
  double occludedShare_ = 0;
  std::uint32_t limit_ = 0;
};

}  // namespace pelage
