// Finds, from the strands summed so far, the last slab that can show in each pixel, and the depth
// beyond which nothing can in each tile.
#include "strands/band.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;

layout(binding = 0, rg32ui) uniform uimage2D rangeImage;

shared uint farthest;

float hiddenBeyond(ivec2 pixel) {
  uvec2 words = imageLoad(rangeImage, pixel).xy;
  DepthRange range = unpackRange(words);
  float sum = 0.0;
  int needed = 0;
  for (int k = 0; k < kSolidSlab; ++k) {
    needed += sum <= kOpaque ? 1 : 0;
    sum += float(slabs[slabSlot(pixel, k)]) / kDensitySteps;
  }
  imageStore(rangeImage, pixel, uvec4(withLastSlab(words.x, needed - 1), words.y, 0, 0));
  // Where that many slabs end, by bisection.
  vec2 depths = vec2(range.front, min(range.limit, range.front + kMostSlabSteps / range.fineness));
  if (slabOf(range, depths.y, band.perReach) < float(needed)) return range.limit;
  const int kBisections = 10;  // leaves an error of a fifth of the thinnest slab
  for (int i = 0; i < kBisections; ++i) {
    float middle = 0.5 * (depths.x + depths.y);
    depths = slabOf(range, middle, band.perReach) < float(needed) ? vec2(middle, depths.y)
                                                                  : vec2(depths.x, middle);
  }
  return depths.y;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  bool live = all(lessThan(pixel, bandSize())) && tileDepths[tileOf(pixel)] > 0.0;
  if (gl_LocalInvocationIndex == 0) farthest = 0;
  barrier();
  if (live) atomicMax(farthest, floatBitsToUint(hiddenBeyond(pixel) * (1.0 + 2.0 * kSameDepth)));
  barrier();
  if (live && gl_LocalInvocationIndex == 0) tileDepths[tileOf(pixel)] = uintBitsToFloat(farthest);
}
