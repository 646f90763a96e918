// Sorts fragments into slabs. The kernel that includes this defines addFragment().
#include "strands/coverage.glsl"

// `density` is in kDensitySteps.
void addFragment(ivec2 pixel, int slab, uint density, vec3 colour);

void cover(ivec2 pixel, float depth, float along, float across, vec3 colour) {
  const float kSameDepth = 1e-5;  // passes may round the depth of one fragment differently
  const float kMostCover = 0.998;
  DepthRange range = rangeAt(pixel);
  if (depth > range.limit * (1.0 + kSameDepth)) return;
  bool solid = across > 0.99 && depth > range.limit * (1.0 - kSameDepth);
  int slab = solid ? kSolidSlab : min(int(slabOf(range, depth, band.perReach)), kSolidSlab - 1);
  // In the sun's view a strand stands for many, which overlap at random.
  float density = view.range > 0.0 ? across * style.opacity : -log(1.0 - min(across, kMostCover));
  addFragment(pixel, slab, uint(max(along * density, 0.0) * kDensitySteps + dither), colour);
}

void drawSegment(End a, End b) {
  if (isWide(a, b)) {
    coverWide(a, b);
  } else {
    coverThin(a, b);
  }
}
