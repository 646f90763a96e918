// Gives each pixel its map from depth to slab, and marks which tiles strands may touch.
#include "strands/band.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0, rg32ui) writeonly uniform uimage2D rangeImage;

// The nearest front in a square of tiles.
uint nearestFront(ivec2 first, int side) {
  ivec2 last = (bandSize() - 1) / kFrontTile;
  uint nearest = kNothing;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      nearest = min(nearest, fronts[frontSlot(clamp(first + ivec2(x, y), ivec2(0), last))]);
    }
  }
  return nearest;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, bandSize()))) return;
  uint front = fronts[frontSlot(pixel / kFrontTile)];
  float limit = texelFetch(opaqueDepths, pixel + band.first, 0).r;
  // A front behind the opaque surface is ignored, so that culling such strands changes no pixel.
  if (front > floatBitsToUint(limit)) front = nearestFront(2 * ivec2(gl_WorkGroupID.xy) - 1, 4);
  if (gl_LocalInvocationIndex == 0) tileDepths[tileOf(pixel)] = front != kNothing ? kFarAway : 0.0;
  if (front == kNothing) {
    // Shadow lookups may read any texel of the sun's map, so empty ones are written too.
    if (view.range > 0.0) imageStore(rangeImage, pixel, uvec4(floatBitsToUint(kFarAway)));
    return;
  }
  uint solid = solids[pixelSlot(pixel)];
  if (solid != kNothing) {
    limit = min(limit, uintBitsToFloat(solid));
    solids[pixelSlot(pixel)] = kNothing;
  }
  imageStore(rangeImage, pixel, packRange(front, limit, band.perReach).xyxy);
}
