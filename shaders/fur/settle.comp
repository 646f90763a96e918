// Puts each strand at rest, whatever it was doing. See springs.glsl.
#include "fur/springs.glsl"

void main() {
  uint strand;
  if (!strandOfThread(threadIndex(), strand)) return;
  uint slot = slotOfStrand(strand);
  Follicle f = follicleOf(roots[slot], strand);
  vec3 outer = outerPull(f, vec3(0));

  // In free air each link points along its pull.
  StrandState state;
  state.swings = mat3(0);
  vec3 bent = vec3(0);
  for (int k = 0; k < 3; ++k) {
    state.directions[k] = unit(outer + springPull(f, k, bent) + 1e-6 * f.normal);
    bent = state.directions[k] - f.groomed[k];
  }

  // One that touches something slides along it until it stops.
  const int kMostSlides = 96;
  float error = coat.collide != 0 ? colliderError(f) : 0.0;
  for (int i = 0; i < kMostSlides && coat.collide != 0; ++i) {
    mat3 before = state.directions;
    stepStrand(f, outer, error, 0.8, state);
    if (largestColumn(state.directions - before) < 5e-5) break;
  }
  state.swings = mat3(0);
  storeState(slot, state);
}
