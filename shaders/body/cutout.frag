// A surface with holes, or the opaque places of a translucent one.
#define DETAILED
#include "body/opacity.glsl"
#include "body/shading.glsl"

void main() {
  Presence here = presence();
  radiance = vec4(shadeSurface(here.colour), 1);
  gl_SampleMask[0] =
      material.blended != 0 ? ~0 : sampleMask(here.alpha, here.scattered, light.samples);
  if (gl_SampleMask[0] == 0 || isTranslucent(here)) discard;
}
