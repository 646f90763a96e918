#pragma once

#include "output/export/rig.h"
#include "output/export/usd_text.h"

namespace pelage {

// A rig as a UsdSkel skeleton, bound in the pose that the export was read in.
class UsdSkeleton {
 public:
  explicit UsdSkeleton(const ExportRig& rig);

  void write(UsdText& text) const;
  // The primvars that bind a prim, which has `pointsEach` vertices at each of these points.
  void writeWeights(std::span<const SkinPoint> points, std::size_t pointsEach, UsdText& text) const;

 private:
  const ExportRig& rig_;
  std::vector<std::uint32_t> nodes_;        // the joints, and all above them
  std::vector<std::uint32_t> indexOfNode_;  // in nodes_
};

}  // namespace pelage
