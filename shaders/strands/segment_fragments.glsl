// The fragments of strands that are drawn as segments.
#include "strands/coverage.glsl"
#include "strands/fragments.glsl"

void cover(Coverage first, Coverage second) {
  ivec2 slabs = ivec2(slabFor(first), slabFor(second));
  if (max(slabs.x, slabs.y) >= 0)
    addFragments(fragmentOf(first, slabs.x), fragmentOf(second, slabs.y));
}

void drawSegment(End a, End b) {
  const float kReach = 0.75;  // widths: a bar at 45 degrees reaches 0.71 up a column
  float margin = kReach * max(a.width, b.width) + 0.5;
  if (isHidden(a.pixel, b.pixel, margin, min(a.depth, b.depth))) return;
  if (isWide(a, b)) {
    coverWide(a, b, 0.5);
  } else if (stripe == 0.0) {
    coverThin(a, b);
  }
}
