#pragma once

#include "render/shadow_map.h"
#include "strands/depth_pyramid.h"
#include "strands/rasteriser.h"

namespace pelage {

// How much fur lies between the sun and any point: the strands, rasterised from the sun.
class OpacityMap {
 public:
  // A solid depth, a range, and a half float for each slab.
  static constexpr std::size_t kBytesATexel = 4 + 8 + 2 * glsl::kSlabs;

  // Returns what hides spans from the sun in this view, of which `solids` is a finer map.
  const DepthPyramid& begin(const ViewContext& sun, const ShadowMap& solids);
  void finish(const ViewContext& sun, const SpanList& spans, Rasteriser& rasteriser);

  // For Lighting.
  const Texture& ranges() const { return ranges_; }
  const Texture& opticalDepths() const { return opticalDepths_; }

 private:
  Texture solidDepths_, ranges_, opticalDepths_;
  DepthPyramid pyramid_;
};

}  // namespace pelage
