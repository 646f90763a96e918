// Moves each strand on by one step. See springs.glsl.
#include "fur/springs.glsl"

// What each link hands on to the next.
struct Chain {
  vec3 start;           // from the root, as drawn
  vec3 bent;            // how far the last link is from its groomed direction
  vec3 velocityChange;  // of the start, from the links so far, in links a step
  float lastSwing;      // the square of the largest so far, in the last step
  float swing;          // and in this one
};

// The state stays packed until its link's turn, to spare registers.
void stepLink(Follicle f, ContactContext contact, int k, vec3 outer, inout Chain chain,
              inout uint packedDirection, inout uint packedSwing) {
  // A link lags when its start speeds up. Follow-the-leader has no reaction on the links before,
  // so passing on all of the change would feed the strand energy.
  const float kInertia = 0.35;
  const float kKeptInContact = 0.7;  // of its swing, so that it does not rattle
  vec3 direction = unpackDirection(packedDirection);
  vec3 swing = unpackShared(packedSwing);
  Response response = respondTo(outer + springPull(f, k, chain.bent), contact);
  vec3 unhindered =
      turnedBy(direction, response.keep * (swing - kInertia * chain.velocityChange) + response.turn);
  vec3 d = unhindered;
  bool touches = collideLink(f, contact, k, chain.start, kGrip, direction, d);
  vec3 swung = d - direction;
  float moved = dot(swung, swung);
  // A collision corrects the direction without adding velocity: only the part of the move that the
  // link was making anyway carries over to the next step.
  if (touches)
    swung *= kKeptInContact * saturate(dot(swung, unhindered - direction) / (moved + 1e-20));
  chain = Chain(chain.start + f.link * d + f.gather[k], d - f.groomed[k],
                chain.velocityChange + swung - swing, max(chain.lastSwing, dot(swing, swing)),
                max(chain.swing, moved));
  packedDirection = packDirection(d);
  packedSwing = packShared(swung);
}

void main() {
  uint strand;
  if (!strandOfThread(threadIndex(), strand)) return;
  uint slot = slotOfStrand(strand);
  StrandState state = loadState(slot);
  uvec4 root = roots[slot];
  if (isShaved(root)) return;
  Follicle f = follicleOf(root, strand);

  vec3 velocity = vec3(0);
  vec3 acceleration = vec3(0);
  for (int i = 0; i < 3; ++i) {
    velocity += f.weights[i] * motions[f.corners[i]].velocity.xyz;
    acceleration += f.weights[i] * motions[f.corners[i]].acceleration.xyz;
  }
  vec3 outer = outerPull(f, velocity) - acceleration;
  ContactContext contact = contactContextOf(f);
  // Written out, because a loop that drivers do not unroll moves the matrices to memory.
  Chain chain = Chain(vec3(0), vec3(0), vec3(0), 0.0, 0.0);
  stepLink(f, contact, 0, outer, chain, state.directions[0], state.swings[0]);
  stepLink(f, contact, 1, outer, chain, state.directions[1], state.swings[1]);
  stepLink(f, contact, 2, outer, chain, state.directions[2], state.swings[2]);

  // A strand that was still, and hardly stirs, is left as it was: so a coat at rest is exactly so.
  const float kStill = 1.2e-4;  // radians a step: twice the rounding of a direction
  if (max(chain.lastSwing, chain.swing) < kStill * kStill) {
    if (chain.lastSwing == 0.0) return;
    state.swings = uvec3(0);
  }
  storeState(slot, state);
}
