// A span: a piece of a strand as it is drawn, through four points. Fur and grass make spans; the
// ribbons, the rasteriser and the exports take their curves, widths and colours from here.
// `t` runs from 0 to 1 along the span. A long strand is style.joints + 1 spans, end to end.
#include "gpu/packing.glsl"
#include "render/light.glsl"
#include "strands/blocks.h"

layout(std140, binding = kSpanStyleBlock) uniform StyleBlock { SpanStyle style; };

struct Span {
  vec3 root;      // its first point
  mat3 links;     // from each of the four points to the next
  float width;    // m where it is widest; 0 is no span
  float curl;     // m: radius of the helix round the spline
  vec3 curlSide;  // where the helix starts
};

const Span kNoSpan = Span(vec3(0), mat3(0), 0.0, 0.0, vec3(0));

// A kernel that is only for strands of one span says so, and is some 2% faster.
#ifdef LONE_SPANS
uint spanJoints() { return 0u; }
#else
uint spanJoints() { return style.joints; }
#endif

// Of a long strand, the span in hand. unpackSpan() sets these, and packSpan() stores them in place
// of a curl, which such a strand has in its points.
uint spanIndex = 0;         // from the root
vec2 spanWidths = vec2(1);  // at its two ends, as shares of Span.width

// A centripetal Catmull-Rom spline (Yuksel et al. 2011) through the four points, in Hermite form.
// Each link takes a third of the parameter. A lone span has mirrored end points. Those of a long
// strand end in parabolas, so that they meet without a kink wherever its curvature is even.
struct Curve {
  vec3 root;
  mat3 links;
  vec3 knots;       // each link's interval: the square root of its length
  mat2x3 velocity;  // at the two inner points
  mat2x3 helix;     // two radii at right angles
};

Curve curveOf(Span span) {
  mat3 l = span.links;
  vec3 knots = sqrt(sqrt(max(vec3(dot(l[0], l[0]), dot(l[1], l[1]), dot(l[2], l[2])), 1e-24)));
  mat2x3 velocity =
      mat2x3((l[0] * (knots.y / knots.x) + l[1] * (knots.x / knots.y)) / (knots.x + knots.y),
             (l[1] * (knots.z / knots.y) + l[2] * (knots.y / knots.z)) / (knots.y + knots.z));
  mat2x3 helix = mat2x3(0);
  if (span.curl > 0.0) {
    vec3 axis = unit(l[0] + l[1] + l[2]);
    vec3 side = span.curl * unit(reject(span.curlSide, axis));
    helix = mat2x3(side, cross(axis, side));
  }
  return Curve(span.root, l, knots, velocity, helix);
}

float shareOfStrand() { return 1.0 / float(spanJoints() + 1); }

// From 0 at the strand's root to 1 at its tip.
float alongStrand(float t) { return (float(spanIndex) + t) * shareOfStrand(); }

// One link of the spline, without its curl, as a polynomial in u from 0 to 1: the columns are the
// coefficients of 1, u, u² and u³.
mat4x3 linkCubic(Curve c, int k) {
  vec3 start = c.root;
  vec3 link = c.links[0];
  // How far the tangents at the link's ends depart from it.
  float mirror = spanJoints() == 0 ? 0.0 : -1.0;
  vec3 arrive = c.velocity[0] * c.knots.x - link;
  vec3 leave = mirror * arrive;
  if (k == 1) {
    start += c.links[0];
    link = c.links[1];
    leave = c.velocity[0] * c.knots.y - link;
    arrive = c.velocity[1] * c.knots.y - link;
  } else if (k == 2) {
    start += c.links[0] + c.links[1];
    link = c.links[2];
    leave = c.velocity[1] * c.knots.z - link;
    arrive = mirror * leave;
  }
  return mat4x3(start, link + leave, -2.0 * leave - arrive, leave + arrive);
}

vec3 cubicAt(mat4x3 cubic, float u) {
  return cubic[0] + u * (cubic[1] + u * (cubic[2] + u * cubic[3]));
}

// How much of each of the helix's radii there is at `t`, and the derivative of that.
vec2 curlAt(float t, out vec2 slope) {
  float rate = 2.0 * kPi * style.curlTurns;
  vec2 turn = vec2(cos(rate * t), sin(rate * t));
  float open = t * (2.0 - t);  // the root stays on the skin
  slope = open * rate * vec2(-turn.y, turn.x) + (2.0 - 2.0 * t) * turn;
  return open * turn;
}

// The point at `t`, and the derivative there.
vec3 curvePoint(Curve c, float t, out vec3 tangent) {
  int k = min(int(3.0 * t), 2);
  float u = 3.0 * t - float(k);
  mat4x3 cubic = linkCubic(c, k);
  vec3 point = cubicAt(cubic, u);
  tangent = 3.0 * (cubic[1] + u * (2.0 * cubic[2] + 3.0 * u * cubic[3]));
  if (c.helix[0] != vec3(0)) {
    vec2 slope;
    point += c.helix * curlAt(t, slope);
    tangent += c.helix * slope;
  }
  return point;
}

float widthAt(float spanWidth, float t) {
  vec2 ends = spanJoints() == 0 ? vec2(1, style.tip) : spanWidths;
  return spanWidth * mix(ends.x, ends.y, t);
}

// Between the colours of the four points.
vec3 colourAt(uvec4 colours, float t) {
  int k = min(int(3.0 * t), 2);
  uvec2 ends = k == 0 ? colours.xy : k == 1 ? colours.yz : colours.zw;
  return mix(unpackShared(ends.x), unpackShared(ends.y), 3.0 * t - float(k));
}

// Shades a close strand as a cylinder, keeping its mean. `across` runs from -1 to 1 toward `side`,
// a unit vector in the picture.
float roundness(float across, vec2 side, float widthInPixels) {
  float toSun = dot(side, viewDirection(view, light.toSun).xy);
  const float kSunSide = 0.55, kDarkEdges = 0.55;  // contrasts, by eye; each term has a mean of 0
  const vec2 kFadeIn = vec2(1.5, 4.0);             // pixels: thinner strands would only alias
  float shade = kSunSide * across * toSun + kDarkEdges * (1.0 / 3.0 - across * across);
  return 1.0 + shade * smoothstep(kFadeIn.x, kFadeIn.y, widthInPixels);
}
