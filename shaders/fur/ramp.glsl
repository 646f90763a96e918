// A strand's colour along its length.
#include "fur/coat.glsl"

// Linear colours, as Principled Hair takes them: that of a deep coat of such fibres.
struct Pigment {
  mat2x3 ends;  // at the root and at the tip
  bool banded;  // fur.ramp lies over them
};

// The ramp's premultiplied colour, integrated from the root up to `t`.
vec4 rampUpTo(float t) {
  float at = t * float(kRampSteps);
  int before = min(int(at), kRampSteps - 1);
  return mix(coat.rampSums[before], coat.rampSums[before + 1], at - float(before));
}

// The ramp is averaged over `reach` to each side of `t`, so that a thin band never aliases.
vec3 colourAlong(Pigment pigment, float t, float reach) {
  vec3 colour = mix(pigment.ends[0], pigment.ends[1], t);
  if (!pigment.banded) return colour;
  vec2 range = clamp(t + vec2(-reach, reach), 0.0, 1.0);
  vec4 over = (rampUpTo(range.y) - rampUpTo(range.x)) / (range.y - range.x);
  return max(colour * (1.0 - over.a) + over.rgb, 0.0);
}
