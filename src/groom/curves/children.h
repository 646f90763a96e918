#pragma once

#include "groom/curves/bound_curves.h"

namespace pelage {

// For each curve, the distance between the roots round its own. Its square is the area that it has.
std::vector<float> rootSpacings(const BoundCurves& curves, const PointTree& roots);

struct Parents {
  const BoundCurves& curves;
  const PointTree& roots;
  std::span<const float> spacings;
  std::span<const std::uint32_t> groups;
  const RestSurface& surface;
  const Bvh& skin;  // empty if there is no body
};

// fur.children strands round each curve, on the skin that is nearer to it than to another. A child
// blends only curves of one group that lie alike, and keeps away from the rest, so a parting stays.
std::vector<CurveStrand> makeChildren(const Parents& parents, const GroomSettings& settings);

}  // namespace pelage
