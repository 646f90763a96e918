// Moves each strand on by one step. See springs.glsl.
#include "fur/springs.glsl"

layout(std430, binding = kMotionBuffer) readonly buffer Motions { VertexMotion motions[]; };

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
  mat3 before = state.directions;
  mat3 swung = state.swings;
  float error = coat.collide != 0 ? colliderError(f) : 0.0;
  stepStrand(f, outerPull(f, velocity) - acceleration, error, 1.0, state);

  // A strand that was still, and hardly stirs, is left as it was: so a coat at rest is exactly so.
  const float kStill = 2e-4;  // radians a step: three times the rounding of a direction
  if (largestColumn(state.directions - before) < kStill && largestColumn(swung) < kStill) {
    if (largestColumn(swung) == 0.0) return;
    state.swings = mat3(0);
  }
  storeState(slot, state);
}
