// Live depth of field, in three kernels:
//   lens_circles  each pixel's circle of confusion, and each tile's nearest
//   lens_reach    the nearest circle that can spill onto each tile
//   lens_gather   each pixel's own blur, under what spills onto it from nearer things
// A circle is a radius in pixels, negative before the plane of focus, so it grows with depth.
#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

struct LensPass {
  float farBlur;  // the circle at infinity
  float focus;    // m
  float widest;   // pixels
  uint hasStrands;
};

SHARED_END

#ifndef __cplusplus
layout(std140, binding = kPassBlock) uniform LensBlock {
  LensPass lens;
};
layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
#endif
