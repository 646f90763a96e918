// Puts strands at rest, whatever they were doing: new ones, regrown ones, and those whose skin has
// snapped round. See springs.glsl.
#define OBSTACLES
#include "fur/springs.glsl"

// In free air a link points along its pull. It is swung there from `d`, which is clear of the body,
// and slides along whatever it meets. It slides with less grip than it will have, and so stays put.
vec3 settleLink(Follicle f, ContactContext contact, int k, vec3 start, vec3 pull, vec3 d) {
  const int kSwings = 24;  // long ones, that do not depend on the step
  const int kMostSteps = 64;
  const float kLongestSwing = 0.4;  // radians
  const float kSwingVoxels = 1.5;   // too few to cross a field's band
  const vec2 kGripShares = vec2(0.4, 0.85);  // while it swings, and while it steps
  const float kStopped = 2e-5;               // radians
  vec3 goal = unit(pull + 1e-6 * f.normal);
  if (coat.collide == 0) return goal;
  vec3 turn = respondTo(pull, contact).turn;
  float swing = kLongestSwing;
  if (fields.body.voxel > 0.0)
    swing = min(swing, kSwingVoxels * (fields.body.voxel * contact.perLink));
  for (int i = 0; i < kSwings + kMostSteps; ++i) {
    bool swinging = i < kSwings;
    vec3 from = d;
    vec3 toward = swinging ? swing * unit(reject(goal, d) + 1e-6 * perpendicular(d)) : turn;
    d = swinging && distance(d, goal) < swing ? goal : turnedBy(d, toward);
    float grip = (swinging ? kGripShares.x : kGripShares.y) * kGrip;
    bool touches = collideLink(f, contact, k, start, grip, from, d);
    if (!touches && d == goal) break;
    if (distance(d, from) > kStopped) continue;
    if (!swinging) break;
    i = kSwings - 1;
  }
  return d;
}

// Whether a snap has turned or stretched the triangle, beyond what its motion explains. Where it
// has only shifted it, the strand swings on undisturbed.
bool skinHasTurned(uint triangle) {
  const float kTurned = 0.08;  // radians: less throws a tip by under a tenth of a strand
  uvec3 corners = triangleCorners(triangle);
  bool turned = false;
  for (int i = 1; i < 3; ++i) {
    vec3 edge = posed[corners[i]].position - posed[corners.x].position;
    vec3 expected = motions[corners[i]].expected.xyz - motions[corners.x].expected.xyz;
    turned = turned || distance(edge, expected) > kTurned * length(edge);
  }
  return turned;
}

void main() {
  uint strand;
  if (!strandOfThread(threadIndex(), strand)) return;
  uint slot = slotOfStrand(strand);
  uvec4 root = roots[slot];
  StrandState state = StrandState(uvec3(kNoDirection), uvec3(0));
  if (!isShaved(root)) {
    bool hasState =
        pass.firstId + strand < pass.firstUnsettled && directions[slot].x != kNoDirection;
    if (hasState && (pass.snapped == 0 || !skinHasTurned(root.x))) return;
    Follicle f = follicleOf(root, strand);
    ContactContext contact = contactContextOf(f);
    vec3 outer = outerPull(f, vec3(0));
    vec3 start = vec3(0);
    vec3 bent = vec3(0);
    vec3 d = f.normal;
    for (int k = 0; k < 3; ++k) {
      d = settleLink(f, contact, k, start, outer + springPull(f, k, bent), d);
      state.directions[k] = packDirection(d);
      start += f.link * d + f.gather[k];
      bent = d - f.groomed[k];
    }
  }
  storeState(slot, state);
}
