#pragma once

#include "render/shadow_map.h"
#include "strands/depth_pyramid.h"
#include "strands/rasteriser.h"

namespace pelage {

// How much fur lies between the sun and any point: the strands, rasterised from the sun.
class OpacityMap {
 public:
  // Makes `view` current, ready for strands to be emitted. `solids` is a finer map of that view.
  void begin(const glsl::View& view, const ShadowMap& solids);
  void finish(const StrandList& strands, Rasteriser& rasteriser);

  // For render/shadow.glsl.
  void bind() const;

 private:
  Texture solidDepths_, ranges_, opticalDepths_;
  DepthPyramid pyramid_;
};

}  // namespace pelage
