// The fragments of strands that are drawn as points.
const float kSplatPixels = 1.0;
#include "strands/fragments.glsl"
#include "strands/splats.glsl"

void splat(Coverage point) {
  const float kMostCover = 0.95;  // a point never fills a pixel
  if (any(greaterThanEqual(uvec2(point.pixel), uvec2(bandSize())))) return;
  if (view.range == 0.0) point.across = min(point.across, kMostCover);
  int slab = slabFor(point);
  if (slab >= 0) addFragments(fragmentOf(point, slab), kNoFragment);
}
