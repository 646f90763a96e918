// Guides, while a group of threads works on them. A guide is never drawn: strands follow it
// (follow.glsl). Each link has a thread, and that of the first also does whatever must go from link
// to link: a thread for each guide would spend most of its time waiting for memory.
#include "fur/hair/contact.glsl"
#include "fur/hair/nodes.glsl"

layout(binding = 0, rgba32ui) uniform restrict uimage2D guideLinks;

// For each link: its styled direction on stage and its length, and the node at its end.
shared vec4 styled[kGuideGroup];
shared vec3 positions[kGuideGroup];    // from the root
shared float clearances[kGuideGroup];  // voxels from the body
shared vec4 rotations[kGuideGroup];    // see carryRotations()

uint guidesAGroup() { return kGuideGroup / hair.links; }
uint guideOfThread() {
  return groupIndex() * guidesAGroup() + gl_LocalInvocationIndex % guidesAGroup();
}
// Some at the end of a group have none, and get hair.links or more.
int linkOfThread() { return int(gl_LocalInvocationIndex / guidesAGroup()); }
// Where those arrays have link k of this thread's guide.
uint ofLink(int k) { return gl_LocalInvocationIndex + uint(k - linkOfThread()) * guidesAGroup(); }

vec3 linkStart(int k) { return k > 0 ? positions[ofLink(k - 1)] : vec3(0); }

const float kCushion = 0.25;  // voxels beyond its clearance at which a node starts to be borne

Clearance forLink(Clearance c, int k) {
  return Clearance(clearances[ofLink(k)], c.others, c.atRoot, c.slope, c.ground);
}

// A grown guide is as long as the longer strands that follow it.
Hair hairOfGuide(uint guide) {
  Hair h = hairOf(guides[guide] & ~kNewGuide);
  if (!fromCurves()) h.f.link /= clamp(h.f.height, 0.1, 1.0);
  return h;
}

void loadStyle(Hair h, int k) {
  vec4 link = styledLink(h, k);
  styled[ofLink(k)] = vec4(unit(h.turn * link.xyz), link.w);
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
  vec3 hold = kEarthGravity * coat.firmness * h.f.firmness * share * styled[ofLink(k)].xyz;
  if (!fromCurves()) {
    if (coat.styled == 0) return hold;
    // A comb turns as much of its weight as it has turned of the link.
    vec3 comb = combAt(h, k);
    return hold + kEarthGravity * comb +
           vec3(0, clamp(coat.gravity, 0.0, kEarthGravity) * length(comb), 0);
  }
  return hold + clamp(coat.gravity, 0.0, kEarthGravity) * (styled[ofLink(k)].xyz + h.turn[1]);
}

vec3 rootVelocityOf(Hair h) {
  return mat3(motions[h.f.corners.x].velocity.xyz, motions[h.f.corners.y].velocity.xyz,
              motions[h.f.corners.z].velocity.xyz) * h.f.weights;
}

void storeRoot(uint guide, Hair h, float moved) {
  nodes[nodeIndex(guide, 0)] = GuideNode(h.root - posed[hair.anchor].position, moved,
                                         rootVelocityOf(h) - motions[hair.anchor].velocity.xyz, 0u);
}

// `rotations` holds each link's direction. This replaces it with the link's rotation from its
// style, which is carried from link to link without twist.
void carryRotations() {
  vec4 carried = kNoRotation;
  for (int k = 0; k < hair.links; ++k) {
    vec3 unbent = rotated(carried, styled[ofLink(k)].xyz);
    carried = normalize(composed(turnBetween(unbent, rotations[ofLink(k)].xyz), carried));
    rotations[ofLink(k)] = carried;
  }
}

// Writes the guide's row for its followers. For each link there is what they blend, at this step
// and the last: its direction, or for curves its rotation from the upright rest pose. After those
// comes extentOf(). Every thread of the group must call it, and those that `work` have a link.
void storeLinks(bool works, Hair h, bool hasPast) {
  int k = linkOfThread();
  barrier();
  if (works) rotations[ofLink(k)] = vec4(unit(positions[ofLink(k)] - linkStart(k)), 0);
  barrier();
  if (works && k == 0 && fromCurves()) carryRotations();
  barrier();
  if (!works) return;
  vec4 value =
      fromCurves() ? composed(rotations[ofLink(k)], quaternionOf(h.turn)) : rotations[ofLink(k)];
  uvec2 now = uvec2(packSnorm2x16(value.xy), packSnorm2x16(value.zw));
  ivec2 texel = ivec2(k, guideOfThread());
  imageStore(guideLinks, texel, uvec4(now, hasPast ? imageLoad(guideLinks, texel).xy : now));
  if (k == 0)
    imageStore(guideLinks, ivec2(hair.links, texel.y), uvec4(floatBitsToUint(extentOf(h))));
}
