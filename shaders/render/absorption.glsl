// How colour follows from the light's path through a coat.
#include "gpu/math.glsl"

// Absorption goes as the square of this (Chiang et al. 2016, equation 9).
vec3 logColour(vec3 colour) {
  const float kBlackest = 1e-5;
  return log2(clamp(colour, kBlackest, 1.0));
}

// A share of some light, for a coat of that log colour. `term` has the log2 of a white coat's
// share, then how much of its path is a random walk, which tints as the colour does, and how much
// is direct, which tints as the absorption does.
vec3 tinted(vec3 term, vec3 logColour) {
  const float kDirectScale = 0.125;  // brings the term's numbers near 1
  return exp2(min(term.x, 4.0) +
              logColour * (abs(term.y) - kDirectScale * abs(term.z) * logColour));
}
