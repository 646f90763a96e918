// Strands are drawn later, against the samples' depths. So that a translucent surface dims those
// behind it, it takes as many samples as it is opaque. It adds no colour.
#define DETAILED
#include "body/opacity.glsl"

layout(location = 0) out vec4 radiance;

void main() {
  Presence here = presence();
  radiance = vec4(0);
  int taken = int(stoppedLight(here) * float(light.samples) + 0.5);
  gl_SampleMask[0] = (1 << taken) - 1;
  if (taken == 0 || !isTranslucent(here) || !onDrawnSide()) discard;
}
