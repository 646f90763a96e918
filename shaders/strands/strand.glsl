// One strand as it is drawn: its curve, width and colour. Ribbons, the rasteriser and exports all
// take them from here.
#include "gpu/packing.glsl"
#include "render/light.glsl"
#include "strands/blocks.h"

layout(std140, binding = kStrandsBlock) uniform StyleBlock { StrandStyle style; };

struct Strand {
  vec3 root;
  mat3 links;     // from each of the four points to the next
  float width;    // m at the root; 0 is no strand
  float curl;     // m: radius of the helix round the spline
  vec3 curlSide;  // where the helix starts
};

const Strand kNoStrand = Strand(vec3(0), mat3(0), 0.0, 0.0, vec3(0));

// A centripetal Catmull-Rom spline (Yuksel et al. 2011) through the four points, with mirrored end
// points, in Hermite form. Each link takes a third of the parameter.
struct Curve {
  vec3 root;
  mat3 links;
  vec3 knots;       // each link's interval: the square root of its length
  mat2x3 velocity;  // at the two inner points
  mat2x3 helix;     // two radii at right angles
};

Curve curveOf(Strand strand) {
  mat3 l = strand.links;
  vec3 knots = sqrt(sqrt(max(vec3(dot(l[0], l[0]), dot(l[1], l[1]), dot(l[2], l[2])), 1e-24)));
  mat2x3 velocity =
      mat2x3((l[0] * (knots.y / knots.x) + l[1] * (knots.x / knots.y)) / (knots.x + knots.y),
             (l[1] * (knots.z / knots.y) + l[2] * (knots.y / knots.z)) / (knots.y + knots.z));
  mat2x3 helix = mat2x3(0);
  if (strand.curl > 0.0) {
    vec3 axis = unit(l[0] + l[1] + l[2]);
    vec3 side = strand.curl * unit(reject(strand.curlSide, axis));
    helix = mat2x3(side, cross(axis, side));
  }
  return Curve(strand.root, l, knots, velocity, helix);
}

// The point at `t`, from 0 at the root to 1 at the tip, and the derivative there.
vec3 curvePoint(Curve c, float t, out vec3 tangent) {
  int span = min(int(3.0 * t), 2);
  float u = 3.0 * t - float(span);
  vec3 start = c.root;
  vec3 link = c.links[0];
  // How far the tangents at the link's ends depart from it.
  vec3 leave = vec3(0);
  vec3 arrive = c.velocity[0] * c.knots.x - link;
  if (span == 1) {
    start += c.links[0];
    link = c.links[1];
    leave = c.velocity[0] * c.knots.y - link;
    arrive = c.velocity[1] * c.knots.y - link;
  } else if (span == 2) {
    start += c.links[0] + c.links[1];
    link = c.links[2];
    leave = c.velocity[1] * c.knots.z - link;
    arrive = vec3(0);
  }
  float v = 1.0 - u;
  vec3 point = start + u * (link + v * (v * leave - u * arrive));
  tangent = 3.0 * (link + v * (1.0 - 3.0 * u) * leave + u * (3.0 * u - 2.0) * arrive);
  if (c.helix[0] != vec3(0)) {
    float rate = 2.0 * kPi * style.curlTurns;
    vec2 turn = vec2(cos(rate * t), sin(rate * t));
    float open = t * (2.0 - t);  // the root stays on the skin
    point += c.helix * (open * turn);
    tangent += c.helix * (open * rate * vec2(-turn.y, turn.x) + (2.0 - 2.0 * t) * turn);
  }
  return point;
}

float widthAt(float rootWidth, float t) { return rootWidth * mix(1.0, style.tip, t); }

// Between the colours of the four points.
vec3 colourAt(uvec4 colours, float t) {
  int span = min(int(3.0 * t), 2);
  uvec2 ends = span == 0 ? colours.xy : span == 1 ? colours.yz : colours.zw;
  return mix(unpackShared(ends.x), unpackShared(ends.y), 3.0 * t - float(span));
}

// Shades a close strand as a cylinder, keeping its mean. `across` runs from -1 to 1 toward `side`,
// a unit vector in the picture.
float roundness(float across, vec2 side, float widthInPixels) {
  float toSun = dot(side, viewDirection(view, light.toSun).xy);
  float shade = 0.55 * across * toSun + 0.55 * (1.0 / 3.0 - across * across);
  return 1.0 + shade * smoothstep(1.5, 4.0, widthInPixels);
}
