// The sun shines through holes, and through as many texels of a translucent surface as it is clear.
#define DETAILED
#include "body/opacity.glsl"

// Bayer's order, over the four texels that one shadow lookup blends.
const float kThresholds[4] = float[](0.125, 0.625, 0.875, 0.375);

void main() {
  Presence here = presence();
  ivec2 texel = ivec2(gl_FragCoord.xy) & 1;
  bool stops = isTranslucent(here) ? stoppedLight(here) > kThresholds[texel.x + 2 * texel.y]
                                   : sampleMask(here.alpha, here.scattered, 1) != 0;
  if (!stops) discard;
}
