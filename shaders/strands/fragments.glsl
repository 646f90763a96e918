// Sorts fragments into slabs. The kernel that includes this defines addFragments().
#include "strands/coverage.glsl"

struct Fragment {
  ivec2 pixel;
  int slab;
  int density;  // in kDensitySteps; 0 if it is hidden
  vec3 colour;
};

void addFragments(Fragment first, Fragment second);

// The slab of a fragment, or -1 if it is hidden.
int slabFor(Coverage c) {
  DepthRange range = rangeAt(c.pixel);
  int slab =
      nearestInt(clamp(slabOf(range, c.depth, band.perReach) - 0.5, 0.0, float(kSolidSlab - 1)));
  const float kFullCover = 0.99;  // looser than front.comp's, so that all that it marked passes
  bool solid = c.across > kFullCover && c.depth > range.limit * (1.0 - 2.0 * kSameDepth);
  bool shows = c.depth <= range.limit * (1.0 + kSameDepth) && slab <= range.lastSlab;
  return shows ? (solid ? kSolidSlab : slab) : -1;
}

Fragment fragmentOf(Coverage c, int slab) {
  const float kMostCover = 0.998;     // keeps the logarithm finite: an optical depth of 6.2
  const float kMostSunDepth = 200.0;  // leaves room for 1300 such fragments in a slab's 32 bits
  // Cover c is an optical depth of -log(1 - c). In the sun's view a strand stands for very many,
  // which overlap at random, so there it is c itself.
  float across = c.across * style.opacity;
  float density = c.along * (view.range > 0.0 ? min(across, kMostSunDepth)
                                              : -log(1.0 - min(across, kMostCover)));
  return Fragment(c.pixel, max(slab, 0),
                  slab >= 0 ? max(nearestInt(density * kDensitySteps + dither), 0) : 0, c.colour);
}

void cover(Coverage first, Coverage second) {
  ivec2 slabs = ivec2(slabFor(first), slabFor(second));
  if (max(slabs.x, slabs.y) >= 0)
    addFragments(fragmentOf(first, slabs.x), fragmentOf(second, slabs.y));
}

// Whether every tile that the segment may touch is already opaque before it.
bool isHidden(End a, End b) {
  const float kReach = 0.75;  // widths: a bar at 45 degrees reaches 0.71 up a column
  float margin = kReach * max(a.width, b.width) + 0.5;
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
  } else if (stripe == 0.0) {
    coverThin(a, b);
  }
}
