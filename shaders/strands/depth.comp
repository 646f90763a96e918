// How far ahead the strands that show in each pixel are, for the lens. See band.glsl.
#include "strands/band.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0, r32f) writeonly uniform image2D strandDepths;

// The inverse of slabOf, by bisection.
float depthOfSlab(DepthRange range, float slab) {
  vec2 ends = vec2(range.front, range.limit);
  if (range.limit >= kFarAway) ends.y = range.front + kMostSlabSteps / range.fineness;
  for (int i = 0; i < 12; ++i) {
    float middle = 0.5 * (ends.x + ends.y);
    ends =
        slabOf(range, middle, band.perReach) < slab ? vec2(middle, ends.y) : vec2(ends.x, middle);
  }
  return ends.x;
}

float depthAt(ivec2 pixel) {
  // A cover of 10%. It is low, since a whisker in focus matters more than the blur behind it.
  const float kShows = 0.105;
  if (tileDepths[tileOf(pixel)] == 0.0) return kFarAway;
  float total = 0.0;
  for (int k = 0; k < kSlabs; ++k) {
    total += float(slabs[slabSlot(pixel, k)]) / kDensitySteps;
    if (total < kShows) continue;
    DepthRange range = rangeAt(pixel);
    return k == kSolidSlab ? range.limit : depthOfSlab(range, float(k) + 0.5);
  }
  return kFarAway;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, bandSize()))) return;
  imageStore(strandDepths, pixel + band.first, vec4(depthAt(pixel)));
}
