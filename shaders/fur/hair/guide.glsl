// One guide, while a thread works on it. A guide is never drawn: strands follow it (follow.glsl).
#include "fur/hair/contact.glsl"
#include "fur/hair/nodes.glsl"

layout(binding = 0, rgba32ui) uniform restrict uimage2D guideLinks;

// For each link: its styled direction on stage and its length, and the node at its end.
vec4 styled[kMostLinks];
vec3 positions[kMostLinks];  // from the root
float clearances[kMostLinks];  // voxels from the body

const float kCushion = 0.25;  // voxels beyond its clearance at which a node starts to be borne

Clearance forLink(Clearance c, int k) {
  return Clearance(clearances[k], c.others, c.atRoot, c.slope, c.ground);
}

// A grown guide is as long as the longer strands that follow it.
Hair hairOfGuide(uint guide) {
  Hair h = hairOf(guides[guide] & ~kNewGuide);
  if (!fromCurves()) h.f.link /= clamp(h.f.height, 0.1, 1.0);
  return h;
}

// Fills in `styled`, and returns the guide's length.
float loadStyle(Hair h) {
  float whole = 0.0;
  for (int k = 0; k < hair.links; ++k) {
    vec4 link = styledLink(h, k);
    styled[k] = vec4(unit(h.turn * link.xyz), link.w);
    whole += link.w;
  }
  return whole;
}

// How its style holds link k, `along` metres from the root: a pull on its direction, for each unit
// of the mass beyond it, in m/s².
//
// Grown hair is held near its root, and hangs from there. A file's curves show the hair as it hangs
// already, so their hold also cancels gravity's turning of each link, as that is in the rest pose
// (after Hsu et al. 2023). The weight stays in the strand as tension, so it swings as it should.
vec3 holdOn(Hair h, int k, float along) {
  const float kAtRoot = 2.0;    // times the coat's firmness, as for fur's first link
  const float kAllAlong = 0.2;  // the same, for curves: it brings them back to their style
  float share = kAtRoot * exp(-along / (hair.styleLength * h.f.firmness));
  if (fromCurves()) share += kAllAlong;
  vec3 hold = kEarthGravity * coat.firmness * h.f.firmness * share * styled[k].xyz;
  if (!fromCurves()) {
    if (coat.styled == 0) return hold;
    // A comb turns as much of its weight as it has turned of the link.
    vec3 comb = combAt(h, k);
    return hold + kEarthGravity * comb + vec3(0, clamp(coat.gravity, 0.0, kEarthGravity) * length(comb), 0);
  }
  return hold + clamp(coat.gravity, 0.0, kEarthGravity) * (styled[k].xyz + h.turn[1]);
}

vec3 rootVelocityOf(Hair h) {
  return mat3(motions[h.f.corners.x].velocity.xyz, motions[h.f.corners.y].velocity.xyz,
              motions[h.f.corners.z].velocity.xyz) * h.f.weights;
}

void storeRoot(uint guide, Hair h, float moved) {
  nodes[nodeIndex(guide, 0)] = GuideNode(h.root - posed[hair.anchor].position, moved,
                                         rootVelocityOf(h) - motions[hair.anchor].velocity.xyz, 0u);
}

// Writes the guide's row for its followers. For each link there is what they blend, at this step and
// the last: its direction, or for curves its rotation from the upright rest pose, which is carried
// from link to link without twist. After those comes extentOf().
void storeLinks(uint guide, Hair h, bool hasPast) {
  vec4 fromRest = quaternionOf(h.turn);
  vec4 carried = kNoRotation;
  vec3 start = vec3(0);
  for (int k = 0; k < hair.links; ++k) {
    vec4 value = vec4(unit(positions[k] - start), 0);
    start = positions[k];
    if (fromCurves()) {
      carried = normalize(composed(turnBetween(rotated(carried, styled[k].xyz), value.xyz), carried));
      value = composed(carried, fromRest);
    }
    uvec2 now = uvec2(packSnorm2x16(value.xy), packSnorm2x16(value.zw));
    imageStore(guideLinks, ivec2(k, guide),
               uvec4(now, hasPast ? imageLoad(guideLinks, ivec2(k, guide)).xy : now));
  }
  imageStore(guideLinks, ivec2(hair.links, guide), uvec4(floatBitsToUint(extentOf(h))));
}
