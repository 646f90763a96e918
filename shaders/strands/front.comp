// Finds each tile's nearest strand, and each pixel's nearest that fills it. See band.glsl.
#include "strands/coverage.glsl"

// The segment is so wide that its middle line does not mark enough tiles.
bool broad;
int spacing;  // pixels between those that mark theirs

void mark(Coverage c) {
  if (broad && c.across > 0.0 && ((c.pixel.x | c.pixel.y) & (spacing - 1)) == 0)
    markFront(vec2(c.pixel), c.depth);
  const float kFullCover = 0.999;
  if (c.across <= kFullCover || view.range > 0.0) return;
  atomicMin(solids[pixelSlot(c.pixel)], floatBitsToUint(c.depth));
}

void cover(Coverage first, Coverage second) {
  mark(first);
  mark(second);
}

void drawSegment(End a, End b) {
  broad = max(a.width, b.width) > float(kFrontTile);
  spacing = min(a.width, b.width) > 3.0 * float(kFrontTile) ? kFrontTile : 2;
  if (isWide(a, b)) coverWide(a, b, broad ? 0.5 : -0.5);
  if (stripe != 0.0) return;
  // Every pixel that it touches is within a tile of one of these points.
  vec2 delta = abs(b.pixel - a.pixel);
  const float kMostSteps = 8192.0;  // bounds the loop for a segment that runs far off the picture
  float steps = clamp(ceil(max(delta.x, delta.y) / float(kFrontTile)), 1.0, kMostSteps);
  for (float i = 0.5; i < steps; ++i) {
    vec2 point = mix(a.pixel, b.pixel, i / steps);
    vec2 outside = max(-point, point - vec2(bandSize()));
    if (max(outside.x, outside.y) < float(kFrontTile))
      markFront(point, mix(a.depth, b.depth, i / steps));
  }
}
