// Sorts fragments into slabs. The kernel that includes this defines addFragment().
#include "strands/coverage.glsl"

// `density` is a whole number of kDensitySteps.
void addFragment(ivec2 pixel, int slab, int density, vec3 colour);

void cover(ivec2 pixel, float depth, float along, float across, vec3 colour) {
  const float kMostCover = 0.998;
  DepthRange range = rangeAt(pixel);
  if (depth > range.limit * (1.0 + kSameDepth)) return;
  bool solid = across > 0.99 && depth > range.limit * (1.0 - 2.0 * kSameDepth);
  int slab = nearestInt(clamp(slabOf(range, depth, band.perReach) - 0.5, 0.0, float(kSolidSlab - 1)));
  if (slab > range.lastSlab) return;
  // In the sun's view a strand stands for many, which overlap at random.
  float density = view.range > 0.0 ? across * style.opacity : -log(1.0 - min(across, kMostCover));
  addFragment(pixel, solid ? kSolidSlab : slab, nearestInt(clamp(along * density, 0.0, 200.0) * kDensitySteps + dither), colour);
}

// Whether every tile that the segment may touch is already opaque before it.
bool isHidden(End a, End b) {
  float margin = 0.75 * max(a.width, b.width);
  vec2 last = vec2(bandSize() - 1);
  ivec2 low = ivec2(clamp(min(a.pixel, b.pixel) - margin, vec2(0), last)) >> 3;
  ivec2 high = ivec2(clamp(max(a.pixel, b.pixel) + margin, vec2(0), last)) >> 3;
  float nearest = min(a.depth, b.depth);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      if (nearest <= tileDepths[y * band.tilesAcross + x]) return false;
    }
  }
  return true;
}

void drawSegment(End a, End b) {
  if (band.hides != 0 && isHidden(a, b)) return;
  if (isWide(a, b)) {
    coverWide(a, b, 0.5);
  } else {
    coverThin(a, b);
  }
}
