// Turns the slabs of the sun's view into a deep opacity map.
#include "strands/band.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0, r16f) writeonly uniform image3D opticalDepths;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, bandSize()))) return;
  bool live = tileDepths[tileOf(pixel)] > 0.0;
  if (live) forgetFront(pixel);
  uint density[kSlabs];
  for (int k = 0; k < kSlabs; ++k) density[k] = live ? slabs[slabSlot(pixel, k)] : 0;
  const float kMostDepth = 100.0;  // opaque already; prevents fp16 overflow
  float sum = 0.0;
  for (int k = 0; k < kSlabs; ++k) {
    imageStore(opticalDepths, ivec3(pixel, k), vec4(min(sum, kMostDepth)));
    sum += float(density[k]) / kDensitySteps;
    if (density[k] != 0) slabs[slabSlot(pixel, k)] = 0;
  }
}
