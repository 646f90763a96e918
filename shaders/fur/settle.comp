// Puts each strand at rest, whatever it was doing. See springs.glsl.
#include "fur/springs.glsl"

// In free air a link points along its pull. It is swung there from `d`, which is clear of the body,
// and slides along whatever it meets. It slides with less grip than it will have, and so stays put.
vec3 settleLink(Follicle f, Berth b, int k, vec3 start, vec3 pull, vec3 d) {
  const int kSwings = 24;  // long ones, that do not depend on the step
  const int kMostSteps = 64;
  vec3 goal = unit(pull + 1e-6 * f.normal);
  if (coat.collide == 0) return goal;
  vec3 turn = respondTo(pull, b).turn;
  float swing = min(0.4, 1.5 * b.voxel);  // radians: too few to cross the collider's band
  for (int i = 0; i < kSwings + kMostSteps; ++i) {
    bool swinging = i < kSwings;
    vec3 from = d;
    vec3 toward = swinging ? swing * unit(reject(goal, d) + 1e-6 * perpendicular(d)) : turn;
    d = swinging && distance(d, goal) < swing ? goal : turnedBy(d, toward);
    bool touches = collideLink(f, b, k, start, (swinging ? 0.4 : 0.85) * kGrip, from, d);
    if (!touches && d == goal) break;
    if (distance(d, from) > 2e-5) continue;
    if (!swinging) break;
    i = kSwings - 1;
  }
  return d;
}

void main() {
  uint strand;
  if (!strandOfThread(threadIndex(), strand)) return;
  uint slot = slotOfStrand(strand);
  Follicle f = follicleOf(roots[slot], strand);
  Berth b = berthOf(f);
  vec3 outer = outerPull(f, vec3(0));

  StrandState state = StrandState(uvec3(0), uvec3(0));
  vec3 start = vec3(0);
  vec3 bent = vec3(0);
  vec3 d = f.normal;
  for (int k = 0; k < 3; ++k) {
    d = settleLink(f, b, k, start, outer + springPull(f, k, bent), d);
    state.directions[k] = packDirection(d);
    start += f.link * d + f.gather[k];
    bent = d - f.groomed[k];
  }
  storeState(slot, state);
}
