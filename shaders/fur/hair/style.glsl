// A long strand's shape with no force on it: grown from its follicle, or taken from a file's
// curves.
#include "fur/follicle.glsl"
#include "fur/hair/blocks.h"
#include "fur/hair/rotation.glsl"

layout(std140, binding = kHairBlock) uniform HairBlock { HairParams hair; };
layout(std430, binding = kCurveBuffer) restrict readonly buffer CurveData { uvec2 curveData[]; };
layout(std430, binding = kMotionBuffer) readonly buffer Motions { VertexMotion motions[]; };

struct Hair {
  Follicle f;
  vec3 root;  // a curve's may be off the skin
  mat3 frame;  // of the skin
  // Styled links are in the axes of the upright rest pose, which this turns to the present one.
  // Those of grown hair are on stage already.
  mat3 turn;
  uvec3 curves;  // where each starts in curveData
  vec3 shares;   // of each in the blend
  float uncut;   // the share of them that is left
  mat2x3 combed;  // combedLinks(), in the axes of the styled links
};

bool fromCurves() { return hair.firstCurve != 0; }

// The skin's frame in the rest pose, stretched as the model is.
mat3 uprightFrame(Follicle f) {
  mat3 stretch = mat3(hair.stretch);
  mat3 frame = skinFrame(rest[f.corners.x], rest[f.corners.y], rest[f.corners.z], f.weights);
  vec3 normal = unit(frame[2] * inverse(stretch));
  vec3 x =
      unit(reject(stretch * (rest[f.corners.y].position - rest[f.corners.x].position), normal));
  if (dot(x, x) < 0.5) x = perpendicular(normal);
  return mat3(x, cross(normal, x), normal);
}

Hair hairOf(uint strand) {
  uint slot = slotOfStrand(strand);
  Follicle f = follicleOf(roots[slot], strand);
  mat3 frame = skinFrame(posed[f.corners.x], posed[f.corners.y], posed[f.corners.z], f.weights);
  mat2x3 combed = combedLinks(slot);
  if (coat.mirrored != 0 && !fromCurves()) combed = mat3(1, 0, 0, 0, -1, 0, 0, 0, 1) * combed;
  if (!fromCurves()) return Hair(f, f.root, frame, mat3(1), uvec3(0), vec3(0), 1.0, frame * combed);
  uint first = kCurveStrandPairs * (pass.firstId + strand);
  uvec3 curves = uvec3(curveData[first], curveData[first + 1].x);
  vec3 offset = unpackDirection(curveData[first + 2].x) * uintBitsToFloat(curveData[first + 2].y);
  mat3 upright = uprightFrame(f);
  mat3 turn = frame * transpose(upright);
  return Hair(f, f.root + turn * (mat3(hair.stretch) * offset) * coat.fullLength, frame, turn,
              hair.firstCurve + curves * (hair.links + 1), cornerWeights(curveData[first + 1].y),
              min(paintOf(slot).trim, 1.0), upright * combed);
}

// What a follicle has for each third of a strand, at link k.
vec3 overThirds(mat3 thirds, int k) {
  float at = clamp(3.0 * (float(k) + 0.5) / float(hair.links) - 0.5, 0.0, 2.0);
  return at < 1.0 ? mix(thirds[0], thirds[1], at) : mix(thirds[1], thirds[2], at - 1.0);
}

// Which link of a strand `times` as long, as a fraction, lies where link k of this one does.
float matchingLink(int k, float times) {
  return clamp((float(k) + 0.5) / times - 0.5, 0.0, float(hair.links - 1));
}

// A direction and a length.
vec4 curveLink(Hair h, uint k) {
  vec4 link = vec4(0);
  for (int i = 0; i < 3; ++i) {
    if (h.shares[i] <= 0.0) continue;
    uvec2 words = curveData[h.curves[i] + 1 + k];
    link += h.shares[i] * vec4(unpackDirection(words.x), unpackHalf2x16(words.y).x);
  }
  return link;
}

// Where a comb has turned link k. Its length is how far, up to 1.
vec3 combAt(Hair h, int k) {
  const float kOpensBy = 0.2;  // of the strand: it leaves the skin as it grew
  float t = (float(k) + 0.5) / float(hair.links);
  return t < 0.5 ? h.combed[0] * min(t / kOpensBy, 1.0)
                 : mix(h.combed[0], h.combed[1], 2.0 * t - 1.0);
}

vec3 combedDirection(Hair h, int k, vec3 direction) {
  if (coat.styled == 0) return direction;
  vec3 comb = combAt(h, k);
  return unit(direction * max(1.0 - length(comb), 1e-3) + comb);
}

// The direction of link k, before Hair.turn, and its length in metres.
vec4 styledLink(Hair h, int k) {
  const float kShortestLink = 1e-7;  // m
  if (!fromCurves())
    return vec4(combedDirection(h, k, unit(overThirds(h.f.groomed, k))),
                3.0 * h.f.link / float(hair.links));
  float at = h.uncut < 1.0 ? matchingLink(k, 1.0 / h.uncut) : float(k);
  vec4 link = curveLink(h, uint(at));
  if (fract(at) > 0.0) link = mix(link, curveLink(h, uint(at) + 1), fract(at));
  vec3 stretched = mat3(hair.stretch) * unit(link.xyz + vec3(0, 1e-9, 0));
  return vec4(combedDirection(h, k, unit(stretched)),
              max(3.0 * h.f.link * link.w * length(stretched), kShortestLink));
}

// What matchingLink() compares strands by.
float extentOf(Hair h) { return fromCurves() ? h.uncut : h.f.link; }

float curveWidth(Hair h, uint point) {
  float width = 0.0;
  for (int i = 0; i < 3; ++i) {
    if (h.shares[i] <= 0.0) continue;
    uvec2 words = curveData[h.curves[i] + point];
    width += h.shares[i] * unpackHalf2x16(words.y).y;
  }
  return width;
}

// In metres, `along` links from the root. `tip` is fur.tip.
float hairWidth(Hair h, float along, float tip) {
  float taper = mix(1.0, tip, along / float(hair.links));
  if (hair.ownWidths == 0) return h.f.width * taper;
  if (hair.ownTaper == 0) return h.f.width * curveWidth(h, 0) * taper;
  float at = along * h.uncut;
  uint before = min(uint(at), hair.links - 1);
  return h.f.width * mix(curveWidth(h, before), curveWidth(h, before + 1), at - float(before));
}
