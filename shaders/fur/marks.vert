// Roots, the maps at them, the four points, the straight links, and the spline through them.
#include "fur/mark.glsl"
#include "fur/posed.glsl"

// From deep blue through red to yellow.
vec3 heat(float x) { return vec3(2.0 * x * x, x * x * x * x, 0.25 * (1.0 - x)); }

void main() {
  bool lines = pass.view == kViewLinks || pass.view == kViewSpline;
  int segments = pass.view == kViewSpline ? kMarkedSegments : 3;
  int each = lines ? 2 * segments : pass.view == kViewPoints ? 4 : 1;
  int vertex = gl_VertexID % each;
  uint index = uint(gl_VertexID / each);
  uint slot = slotOfStrand(index);
  uvec4 root = roots[slot];
  Follicle f = follicleOf(root, index);
  float t = float(lines ? (vertex + 1) / 2 : vertex) / float(segments);
  vec3 tangent;
  vec3 point =
      curvePoint(curveOf(Span(f.root, simulatedLinks(f, slot), 1.0, 0.0, vec3(0))), t, tangent);

  // Radiances above 1 stay bright after tone mapping.
  const vec3 kOrange = vec3(3.0, 1.2, 0.1), kBlue = vec3(0.1, 1.0, 3.0);
  const vec3 kRed = vec3(3.0, 0.15, 0.1), kWhite = vec3(3);
  const float kHottestLength = 1.3;  // times the coat's
  vec3 colour = kOrange;
  if (pass.view == kViewLinks) colour = kBlue;
  if (pass.view == kViewPoints) colour = mix(kRed, kWhite, t * t);
  if (pass.view == kViewDensity) colour = heat(unpackUnorm4x8(root.w).w);
  if (pass.view == kViewLength)
    colour = heat(min(float(root.z & 255u) / float(kUnitRootLength), kHottestLength));
  placeMark(point, colour, pass.view == kViewRoots ? 2.0 : 4.0);
  if (isShaved(root)) gl_Position = vec4(0, 0, -1, 1);
}
