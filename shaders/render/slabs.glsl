// Strands are summed into a few depth slabs a pixel. This maps a depth to its slab.
//
// Slabs are thin just behind the nearest strand, where most of what shows lies, and thicken
// geometrically. More lie just before the opaque surface, so that a coat seen through the fringe
// of a nearer one keeps its own order.
#include "render/view.glsl"

const int kSolidSlab = kSlabs - 1;  // kept for a wide strand that fills the pixel

struct DepthRange {
  float front;     // m: no strand is nearer
  float fineness;  // 1/m: how thin the first slabs are
  float limit;     // m: what lies beyond is hidden
  float gain;      // stretches the map over all slabs
};

DepthRange unpackRange(vec4 v) { return DepthRange(v.x, v.y, v.z, v.w); }

// `perReach` is 1 over the depth before an opaque surface in which its coat lies.
float slabOf(DepthRange range, float depth, float perReach) {
  const float kMostSteps = 200.0;  // beyond this many of the thinnest slab, nothing shows
  float behindFront = log2(1.0 + clamp((depth - range.front) * range.fineness, 0.0, kMostSteps));
  float reach = min(1.0, (range.limit - range.front) * perReach);
  float beforeLimit = max(reach - (range.limit - depth) * perReach, 0.0);
  return range.gain * (behindFront + 5.0 * beforeLimit);
}

vec4 packRange(float front, float fineness, float limit, float perReach) {
  DepthRange range = DepthRange(min(front, limit), fineness, limit, 1.0);
  // The backdrop has no coat to keep slabs for.
  float whole = slabOf(range, min(limit, 0.5 * kFarAway), perReach);
  return vec4(range.front, fineness, limit, (float(kSolidSlab) - 0.01) / max(whole, 0.1));
}
