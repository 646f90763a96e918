// Poses a long strand from its guides. It takes from them how each link points, and nothing else:
// so it starts at its own root, keeps its own length and style, and is kept clear by itself.
#include "fur/hair/contact.glsl"

// Three guides in 16 bits each, and the weights of the last two in 8.
layout(std430, binding = kFollowBuffer) restrict readonly buffer Follows { uvec2 follows[]; };
// A row for each guide: see storeLinks() in guide.glsl.
layout(binding = kGuideLinkUnit) uniform usampler2D guideLinks;

struct Lead {
  ivec3 guides;
  vec3 weights;
  vec3 times;  // as long as the strand
};

Lead leadOf(Hair h, uint strand) {
  uvec2 words = follows[slotOfStrand(strand)];
  ivec3 guides = ivec3(words.x & 0xffffu, words.x >> 16, words.y & 0xffffu);
  vec2 lesser = unpackUnorm4x8(words.y).zw;
  vec3 times;
  for (int i = 0; i < 3; ++i)
    times[i] = uintBitsToFloat(texelFetch(guideLinks, ivec2(hair.links, guides[i]), 0).x);
  return Lead(guides, vec3(1.0 - lesser.x - lesser.y, lesser), times / extentOf(h));
}

// Its value at the last step, and at the one before.
mat2x4 guideLink(int guide, int k) {
  uvec4 words = texelFetch(guideLinks, ivec2(k, guide), 0);
  return mat2x4(unpackSnorm2x16(words.x), unpackSnorm2x16(words.y), unpackSnorm2x16(words.z),
                unpackSnorm2x16(words.w));
}

// `value`, or for a rotation its negative if that is nearer `to`.
vec4 alignedWith(vec4 value, vec4 to) {
  return fromCurves() && dot(value, to) < 0.0 ? -value : value;
}
mat2x4 alignedWith(mat2x4 value, vec4 to) {
  return mat2x4(alignedWith(value[0], to), alignedWith(value[1], to));
}

mat2x4 guideAt(int guide, float at) {
  const float kSameLink = 1e-3;
  int k = int(at + kSameLink);
  mat2x4 value = guideLink(guide, k);
  float beyond = at - float(k);
  if (beyond < kSameLink) return value;
  return value * (1.0 - beyond) + alignedWith(guideLink(guide, k + 1), value[0]) * beyond;
}

// A guide that has parted from the first counts for less and less, so that locks separate cleanly.
mat2x4 blendedLink(Lead lead, int k) {
  const vec2 kParted = vec2(0.3, 0.85);  // cosines
  mat2x4 first = guideAt(lead.guides.x, matchingLink(k, lead.times.x));
  mat2x4 sum = alignedWith(first, first[0]) * lead.weights.x;
  for (int i = 1; i < 3; ++i) {
    if (lead.weights[i] == 0.0) continue;
    mat2x4 other = alignedWith(guideAt(lead.guides[i], matchingLink(k, lead.times[i])), first[0]);
    vec2 cosines = vec2(dot(other[0], first[0]), dot(other[1], first[1]));
    if (fromCurves()) cosines = 2.0 * cosines * cosines - 1.0;
    vec2 weights = lead.weights[i] * smoothstep(kParted.xx, kParted.yy, cosines);
    sum += mat2x4(other[0] * weights.x, other[1] * weights.y);
  }
  return mat2x4(normalize(sum[0] + 1e-9), normalize(sum[1] + 1e-9));
}

// What makes link k differ from its neighbours', as a change of direction.
vec3 ownTurn(Hair h, int k, float along) {
  const float kHangingScruff = 0.2;  // the share that gravity does not comb out
  const float kWaver = 4.0;          // radians, for each unit of frizz
  vec3 turn = overThirds(h.f.gather, k) / h.f.link;
  if (coat.frizz > 0.0)
    turn += h.frame * (kWaver * coat.frizz * (random3(hash(h.f.own + 8 + k)) - 0.5));
  if (fromCurves()) {
    // A file's strand leans only where a comb is painted or mapped, and lifts where it is puffed.
    const float kPuff = 0.2;
    return turn + reject(h.f.groomed[1], h.f.normal) + kPuff * (h.f.firmness - 1.0) * h.f.normal;
  }
  vec2 scruff = scruffOf(h.f, false, sqrt(max(coat.clump, coat.tuft)));
  return turn +
         h.frame * vec3(scruff, 0) * mix(kHangingScruff, 1.0, exp(-along / hair.styleLength));
}

vec3 strandPoints[kMostLinks + 1];  // on stage
vec3 towardLastStep;                // about how far they move by then, where the fields are

// In steps. Keyframes move a body only at each step, and then its hair must not lag behind it.
float lagOf(Hair h) {
  if (pass.lagSteps == 0.0) return 0.0;
  VertexMotion motion = motions[h.f.corners.x];
  bool stepwise =
      motion.velocity.xyz != vec3(0) && motion.position.xyz == posed[h.f.corners.x].position;
  return stepwise ? 0.0 : pass.lagSteps;
}

// It is kept clear as it is at the last step, and is turned as much at the moment being shown.
void poseStrand(Hair h, uint strand) {
  const float kReturn = 0.5;  // of the way back to where it would be, in each link after a push
  float lag = lagOf(h);
  towardLastStep = vec3(0);
  if (lag > 0.0) {
    towardLastStep = mat3(motions[h.f.corners.x].position.xyz, motions[h.f.corners.y].position.xyz,
                          motions[h.f.corners.z].position.xyz) * h.f.weights - h.f.root;
  }
  Lead lead = leadOf(h, strand);
  vec3 start = h.root + towardLastStep;
  Clearance clearance = clearanceOf(h, start);
  vec3 pushed = vec3(0);
  float along = 0.0;
  strandPoints[0] = h.root;
  for (int k = 0; k < hair.links; ++k) {
    vec4 styled = styledLink(h, k);
    mat2x4 led = blendedLink(lead, k);
    mat2x3 ways = fromCurves() ? mat2x3(rotated(led[0], styled.xyz), rotated(led[1], styled.xyz))
                               : mat2x3(led);
    vec3 own = ownTurn(h, k, along);
    vec3 free = unit(ways[0] + own + 1e-9);
    vec3 back = kReturn * reject(pushed, free) / max(styled.w, length(pushed));
    vec3 d = turnedClear(clearance, start, along, styled.w, unit(free - back));
    start += styled.w * d;
    pushed += styled.w * (d - free);
    along += styled.w;
    if (lag > 0.0) {
      d = unit(unit(mix(ways[0], ways[1], lag) + own) + d - free + 1e-9);
      if (collides() && coat.hasGround != 0)
        raiseTo(d, vec3(0, 1, 0), -strandPoints[k].y / styled.w);
    }
    strandPoints[k + 1] = strandPoints[k] + styled.w * d;
  }
}
