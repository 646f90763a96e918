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
  float rattle = 2.0 * hair.pressure / hair.cell * guidePass.stepSeconds * min(kOnset * excess, 1.0);
  float drag = hair.frequency * (kRubbing.x + kRubbing.y * coat.dampingRatio) + rattle;
  vec3 flow = flowAt(root.position + node.position) - root.velocity;
  if (guidePass.settling != 0) return vec4(-hair.pressure * excess * density.xyz / density.w, rattle);
  return vec4(drag * flow - hair.pressure * excess * density.xyz / density.w, drag);
}

// Fills in the state and the drives.
void loadNodes(uint guide, Hair h, Rod rod) {
  const float kSettlingDamping = 0.9;     // a ratio
  const vec2 kCurveRoom = vec2(1.4, 1.0);  // times its density in its style, and nodes more
  const float kLargestHalf = 6e4;
  // Each lock has 0.7 to 1.3 times the drag, so that they do not move as one. By eye.
  float drag = coat.drag * varied(random4(h.f.lock).y);
  bool settling = guidePass.settling != 0;
  float damping = 2.0 * hair.frequency * (settling ? kSettlingDamping : coat.dampingRatio);
  vec3 outer = vec3(0, -coat.gravity, 0);
  for (int i = 0; i < 3 && !settling; ++i)
    outer -= h.f.weights[i] * motions[h.f.corners[i]].acceleration.xyz;
  GuideNode root = nodes[nodeIndex(guide, 0)];
  vec3 passing = windAt(h.root) - rod.rootVelocity;
  vec2 exposure = vec2(  // a third of the way along, and at the tip
      exposureAt(h.root + nodes[nodeIndex(guide, int(hair.links) / 3)].position, passing, guidePass.lookouts),
      exposureAt(h.root + nodes[nodeIndex(guide, int(hair.links))].position, passing, guidePass.lookouts));
  for (int k = 0; k < hair.links; ++k) {
    GuideNode node = nodes[nodeIndex(guide, k + 1)];
    positions[k] = node.position;
    velocities[k] = node.velocity;
    tensions[k] = node.tension;
    vec4 density = densityAt(root.position + node.position, guidePass.stencil);
    density.w = max(density.w, 1e-3);
    vec2 measured = unpackHalf2x16(node.room);
    if (measured.x == 0.0) {
      measured.x = min(kCurveRoom.x * density.w + kCurveRoom.y, kLargestHalf);
      nodes[nodeIndex(guide, k + 1)].room = packHalf2x16(measured);
    }
    float room = fromCurves() ? measured.x : hair.room;
    clearances[k] = fromCurves() ? measured.y : rod.clearance.body;
    float exposed = mix(exposure.x, exposure.y, saturate(1.5 * float(k + 1) / float(hair.links) - 0.5));
    vec3 air = exposed * airAt(h.root, node.position, rod.rootVelocity);
    drives[k] = vec4(outer + drag * air, damping) + crowding(root, node, density, room);
  }
}

void main() {
  // A file's curves are smoother, or friction would keep them from their style.
  const float kGrownGrip = 0.15, kCurveGrip = 0.08;
  const float kSettlingGrip = 0.5;  // of that: it slides further than it will, and so stays put
  const float kStill = 3e-5;        // of its length, in a step
  uint guide = threadIndex();
  if (!isGuide(guide)) return;
  Hair h = hairOfGuide(guide);
  float whole = loadStyle(h);
  bool settling = guidePass.settling != 0;
  Rod rod = Rod(whole / float(hair.links),
                (fromCurves() ? kCurveGrip : kGrownGrip) * (settling ? kSettlingGrip : 1.0),
                0.25 * kStill * whole, settling ? vec3(0) : rootVelocityOf(h), clearanceOf(h, h.root));
  loadNodes(guide, h, rod);
  for (int i = 0; i < guidePass.substeps; ++i)
    stepRod(h, rod, guidePass.stepSeconds / float(guidePass.substeps), i + 1 == guidePass.substeps);

  float moved = 0.0;
  for (int k = 0; k < hair.links; ++k)
    moved = max(moved, distance(positions[k], nodes[nodeIndex(guide, k + 1)].position));
  // A guide that was still, and hardly stirs, is left as it was: so hair at rest is exactly so.
  bool still = max(moved, nodes[nodeIndex(guide, 0)].tension) < kStill * whole;
  for (int k = 0; k < hair.links; ++k) {
    uint index = nodeIndex(guide, k + 1);
    if (still) positions[k] = nodes[index].position;
    if (!still) nodes[index].tension = tensions[k];
    nodes[index].position = positions[k];
    nodes[index].velocity = still ? vec3(0) : velocities[k];
  }
  storeRoot(guide, h, moved);
  storeLinks(guide, h, !settling);
}
