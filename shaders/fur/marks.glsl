// Roots, the maps at them, the simulated points, the straight links, and the spline through them.
// The shader that includes this defines the two functions below.
#include "fur/mark.glsl"
#include "fur/paint.glsl"

int markedLinks();
vec3 markedPoint(uint strand, float t);

// From deep blue through red to yellow.
vec3 heat(float x) { return vec3(2.0 * x * x, x * x * x * x, 0.25 * (1.0 - x)); }

// Grey is the coat's own length. Shorter is ever bluer, and each doubling goes on from yellow through
// red to magenta.
vec3 lengthColour(float times) {
  const vec3 kGrey = vec3(0.35), kBlue = vec3(0.0, 0.03, 0.5), kYellow = vec3(1.2, 0.8, 0.0);
  const vec3 kRed = vec3(1.2, 0.02, 0.0), kMagenta = vec3(1.0, 0.02, 1.2);
  float doublings = log2(max(times, 1e-3));
  if (doublings < 0.0) return mix(kGrey, kBlue, sqrt(saturate(-doublings / 2.0)));
  vec3 colour = mix(kGrey, kYellow, sqrt(saturate(doublings)));
  return mix(mix(colour, kRed, saturate(doublings - 1.0)), kMagenta, saturate(doublings - 2.0));
}

void main() {
  bool lines = pass.view == kViewLinks || pass.view == kViewSpline;
  int segments = (pass.view == kViewSpline ? kMarkedSegments / 3 : 1) * markedLinks();
  int each = lines ? 2 * segments : pass.view == kViewPoints ? segments + 1 : 1;
  int vertex = gl_VertexID % each;
  uint index = uint(gl_VertexID / each);
  uint slot = slotOfStrand(index);
  uvec4 root = roots[slot];
  float t = float(lines ? (vertex + 1) / 2 : vertex) / float(segments);
  vec3 point = markedPoint(index, t);

  // Radiances above 1 stay bright after tone mapping.
  const vec3 kOrange = vec3(3.0, 1.2, 0.1), kBlue = vec3(0.1, 1.0, 3.0);
  const vec3 kRed = vec3(3.0, 0.15, 0.1), kWhite = vec3(3);
  vec3 colour = kOrange;
  if (pass.view == kViewLinks) colour = kBlue;
  if (pass.view == kViewPoints) colour = mix(kRed, kWhite, t * t);
  if (pass.view == kViewDensity) colour = heat(unpackUnorm4x8(root.w).w);
  if (pass.view == kViewLength) {
    Paint paint = paintOf(slot);
    colour = lengthColour(localLength(root, paint) * min(paint.trim, 1.0));
  }
  placeMark(point, colour, pass.view == kViewRoots ? 2.0 : 4.0);
  if (isShaved(root)) gl_Position = vec4(0, 0, -1, 1);
}
