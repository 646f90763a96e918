// Moves each strand on by one step. See springs.glsl.
#include "fur/springs.glsl"

layout(std430, binding = kMotionBuffer) readonly buffer Motions { VertexMotion motions[]; };

// What each link hands on to the next.
struct Chain {
  vec3 start;  // from the root, as drawn
  vec3 bent;   // how far the last link is from its groomed direction
  vec3 jolt;   // how the links so far have changed the start's velocity
  float was;   // the square of the largest swing so far, in the last step
  float is;    // and in this one
};

// Links wait packed, to spare registers.
void stepLink(Follicle f, Berth b, int k, vec3 outer, inout Chain chain, inout uint packedDirection,
              inout uint packedSwing) {
  vec3 direction = unpackDirection(packedDirection);
  vec3 swing = unpackShared(packedSwing);
  Response response = respondTo(outer + springPull(f, k, chain.bent), b);
  vec3 unhindered =
      turnedBy(direction, response.keep * (swing - 0.35 * chain.jolt) + response.turn);
  vec3 d = unhindered;
  bool touches = collideLink(f, b, k, chain.start, kGrip, direction, d);
  vec3 swung = d - direction;
  float moved = dot(swung, swung);
  // Being pushed out of the body throws nothing.
  if (touches) swung *= 0.7 * saturate(dot(swung, unhindered - direction) / (moved + 1e-20));
  chain =
      Chain(chain.start + f.link * d + f.gather[k], d - f.groomed[k], chain.jolt + swung - swing,
            max(chain.was, dot(swing, swing)), max(chain.is, moved));
  packedDirection = packDirection(d);
  packedSwing = packShared(swung);
}

void main() {
  uint strand;
  if (!strandOfThread(threadIndex(), strand)) return;
  uint slot = slotOfStrand(strand);
  StrandState state = loadState(slot);
  Follicle f = follicleOf(roots[slot], strand);

  vec3 velocity = vec3(0);
  vec3 acceleration = vec3(0);
  for (int i = 0; i < 3; ++i) {
    velocity += f.weights[i] * motions[f.corners[i]].velocity.xyz;
    acceleration += f.weights[i] * motions[f.corners[i]].acceleration.xyz;
  }
  vec3 outer = outerPull(f, velocity) - acceleration;
  Berth b = berthOf(f);
  // Written out, because a loop that drivers do not unroll moves the matrices to memory.
  Chain chain = Chain(vec3(0), vec3(0), vec3(0), 0.0, 0.0);
  stepLink(f, b, 0, outer, chain, state.directions[0], state.swings[0]);
  stepLink(f, b, 1, outer, chain, state.directions[1], state.swings[1]);
  stepLink(f, b, 2, outer, chain, state.directions[2], state.swings[2]);

  // A strand that was still, and hardly stirs, is left as it was: so a coat at rest is exactly so.
  const float kStill = 1.2e-4;  // radians a step: twice the rounding of a direction
  if (max(chain.was, chain.is) < kStill * kStill) {
    if (chain.was == 0.0) return;
    state.swings = uvec3(0);
  }
  storeState(slot, state);
}
