// Finds each tile's nearest strand, and each pixel's nearest that fills it. See band.glsl.
#include "strands/coverage.glsl"

void markTile(vec2 pixel, float depth) {
  uint slot = frontSlot(ivec2(clamp(pixel, vec2(0), vec2(bandSize() - 1))) / kFrontTile);
  uint front = packFront(depth, 2.0 / style.freePath);
  if (front < fronts[slot]) atomicMin(fronts[slot], front);
}

void cover(ivec2 pixel, float depth, float along, float across, vec3 colour) {
  markTile(vec2(pixel), depth);
  if (across < 0.999 || view.range > 0.0) return;
  uint slot = pixelSlot(pixel);
  if (floatBitsToUint(depth) < solids[slot]) atomicMin(solids[slot], floatBitsToUint(depth));
}

void drawSegment(End a, End b) {
  if (isWide(a, b)) {
    coverWide(a, b);
    return;
  }
  // Every pixel that it touches is within a tile of one of these points.
  vec2 delta = abs(b.pixel - a.pixel);
  float steps = clamp(ceil(max(delta.x, delta.y) / float(kFrontTile)), 1.0, 8192.0);
  for (float i = 0.5; i < steps; ++i) {
    markTile(mix(a.pixel, b.pixel, i / steps), mix(a.depth, b.depth, i / steps));
  }
}
