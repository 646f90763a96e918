// The views that show how fur works, for strands of four points.
#include "fur/marks.glsl"
#include "fur/posed.glsl"

int markedLinks() { return 3; }

vec3 markedPoint(uint strand, float t) {
  uint slot = slotOfStrand(strand);
  Follicle f = follicleOf(roots[slot], strand);
  vec3 tangent;
  return curvePoint(curveOf(Span(f.root, simulatedLinks(f, slot), 1.0, 0.0, vec3(0))), t, tangent);
}
