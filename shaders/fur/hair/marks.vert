// The views that show how fur works, for long strands.
#include "fur/hair/drawn.glsl"
#include "fur/marks.glsl"

int markedLinks() { return int(hair.links); }

vec3 markedPoint(uint strand, float t) {
  Hair h = hairOf(strand);
  if (t == 0.0 || isShaved(roots[slotOfStrand(strand)])) return h.root;
  poseStrand(h, strand);
  vec3 tangent;
  return splinePoint(t * float(hair.links), tangent);
}
