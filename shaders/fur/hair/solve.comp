// Moves each guide on by one step. See rod.glsl.
#include "fur/hair/air.glsl"
#include "fur/hair/rod.glsl"
#include "fur/hair/volume.glsl"

// The push of other hair on a node, as an acceleration and a drag: friction toward their mean
// velocity, and pressure away from them where it is more crowded than it has room for.
vec4 crowding(GuideNode root, GuideNode node, vec4 density, float room) {
  const vec2 kRubbing = vec2(0.2, 1.5);  // times hair.frequency: alone, and for each of the damping
  const float kOnset = 4.0;
  float excess = saturate(density.w / room - 1.0);
  // The volume is a step old, which would feed a rattle unless this much were damped.
  float rattle =
      2.0 * hair.pressure / hair.cell * guidePass.stepSeconds * min(kOnset * excess, 1.0);
  float drag = hair.frequency * (kRubbing.x + kRubbing.y * coat.dampingRatio) + rattle;
  vec3 flow = flowAt(root.position + node.position) - root.velocity;
  if (guidePass.settling != 0)
    return vec4(-hair.pressure * excess * density.xyz / density.w, rattle);
  return vec4(drag * flow - hair.pressure * excess * density.xyz / density.w, drag);
}

// The share of the wind that reaches a guide a third of the way along, and at its tip. They are at
// its first two links.
shared float exposures[kGuideGroup];
shared float moves[kGuideGroup];  // m, of each node in this step

// Fills in the state of link k's node, and returns the drive of other hair on it.
vec4 loadState(uint guide, Rod rod, int k) {
  const vec2 kCurveRoom = vec2(1.4, 1.0);  // times its density in its style, and nodes more
  const float kLargestHalf = 6e4;
  GuideNode root = nodes[nodeIndex(guide, 0)], node = nodes[nodeIndex(guide, k + 1)];
  positions[ofLink(k)] = node.position;
  velocities[ofLink(k)] = node.velocity;
  tensions[ofLink(k)] = node.tension;
  vec4 density = densityAt(root.position + node.position, guidePass.stencil);
  density.w = max(density.w, 1e-3);
  vec2 measured = unpackHalf2x16(node.room);
  if (measured.x == 0.0) {
    measured.x = min(kCurveRoom.x * density.w + kCurveRoom.y, kLargestHalf);
    nodes[nodeIndex(guide, k + 1)].room = packHalf2x16(measured);
  }
  clearances[ofLink(k)] = fromCurves() ? measured.y : rod.clearance.body;
  return crowding(root, node, density, fromCurves() ? measured.x : hair.room);
}

// That of gravity, the root's acceleration and the air.
vec4 outerDrive(Hair h, Rod rod, int k) {
  const float kSettlingDamping = 0.9;  // a ratio
  // Each lock has 0.7 to 1.3 times the drag, so that they do not move as one. By eye.
  float drag = coat.drag * varied(random4(h.f.lock).y);
  bool settling = guidePass.settling != 0;
  float damping = 2.0 * hair.frequency * (settling ? kSettlingDamping : coat.dampingRatio);
  vec3 outer = vec3(0, -coat.gravity, 0);
  for (int i = 0; i < 3 && !settling; ++i)
    outer -= h.f.weights[i] * motions[h.f.corners[i]].acceleration.xyz;
  float exposed = mix(exposures[ofLink(0)], exposures[ofLink(1)],
                      saturate(1.5 * float(k + 1) / float(hair.links) - 0.5));
  return vec4(outer + drag * exposed * airAt(h.root, positions[ofLink(k)], rod.rootVelocity),
              damping);
}

void main() {
  // A file's curves are smoother, or friction would keep them from their style.
  const float kGrownGrip = 0.15, kCurveGrip = 0.08;
  const float kSettlingGrip = 0.5;  // of that: it slides further than it will, and so stays put
  const float kStill = 3e-5;        // of its length, in a step
  uint guide = guideOfThread();
  int k = linkOfThread();
  bool works = k < hair.links && isGuide(guide);
  bool settling = guidePass.settling != 0;
  Hair h;
  Rod rod;
  Link link = Link(k, 0.0, 0.0, vec4(0));
  if (works) {
    h = hairOfGuide(guide);
    loadStyle(h, k);
    rod = Rod(0.0, (fromCurves() ? kCurveGrip : kGrownGrip) * (settling ? kSettlingGrip : 1.0), 0.0,
              settling ? vec3(0) : rootVelocityOf(h), clearanceOf(h, h.root));
    link.drive = loadState(guide, rod, k);
    if (k < 2) {
      vec3 point = h.root + nodes[nodeIndex(guide, int(hair.links) / (k == 0 ? 3 : 1))].position;
      exposures[ofLink(k)] =
          exposureAt(point, windAt(h.root) - rod.rootVelocity, guidePass.lookouts);
    }
  }
  barrier();
  float whole = 0.0;
  float movedBefore = 0.0;
  if (works) {
    for (int i = 0; i < hair.links; ++i) {
      if (i == k) link.along = whole;
      whole += styled[ofLink(i)].w;
    }
    rod.meanLink = whole / float(hair.links);
    rod.creep = 0.25 * kStill * whole;
    for (int i = k; i < hair.links; ++i) link.beyond += massOf(rod, i);
    link.drive += outerDrive(h, rod, k);
    movedBefore = nodes[nodeIndex(guide, 0)].tension;
  }
  for (int i = 0; i < guidePass.substeps; ++i)
    stepRod(works, h, rod, link, guidePass.stepSeconds / float(guidePass.substeps),
            i + 1 == guidePass.substeps);

  uint index = nodeIndex(guide, k + 1);
  if (works) moves[ofLink(k)] = distance(positions[ofLink(k)], nodes[index].position);
  memoryBarrierBuffer();
  barrier();
  if (works) {
    float moved = 0.0;
    for (int i = 0; i < hair.links; ++i) moved = max(moved, moves[ofLink(i)]);
    // A guide that was still, and hardly stirs, is left as it was: so hair at rest is exactly so.
    bool still = max(moved, movedBefore) < kStill * whole;
    if (still) positions[ofLink(k)] = nodes[index].position;
    if (!still) nodes[index].tension = tensions[ofLink(k)];
    nodes[index].position = positions[ofLink(k)];
    nodes[index].velocity = still ? vec3(0) : velocities[ofLink(k)];
    if (k == 0) storeRoot(guide, h, moved);
  }
  storeLinks(works, h, !settling);
}
