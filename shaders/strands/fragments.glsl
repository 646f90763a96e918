// Sorts fragments into slabs. The kernel that includes this defines addFragments().
#include "strands/work.glsl"

struct Fragment {
  ivec2 pixel;
  int slab;
  int density;  // in kDensitySteps; 0 if it is hidden
  vec3 colour;
};

const Fragment kNoFragment = Fragment(ivec2(0), 0, 0, vec3(0));

// Two at once, so that their reads from memory overlap.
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
