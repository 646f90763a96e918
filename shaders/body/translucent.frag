// One side of a blended or transmissive surface, premultiplied. Nothing is refracted.
#define DETAILED
#include "body/opacity.glsl"
#include "body/shading.glsl"

layout(early_fragment_tests) in;

void main() {
  Presence here = presence();
  vec3 toEye = unit(view.eye - position);
  vec3 normal = facingNormal();
  float roughness = metallicAndRoughness().y;
  // Glass mirrors the sky at a glance (Schlick 1994), beyond the 4% that any surface does.
  float mirrored = here.transmission * square(1.0 - roughness) *
                   pow(1.0 - saturate(abs(dot(normal, toEye))), 5.0);
  // The colour that a grey filter cannot give is lit as if the glass were a little cloudy.
  float grey = greyPassed(here.colour);
  vec3 lit = shadeSurface(mix(here.colour, max(here.colour - grey, 0.0), here.transmission));
  vec4 film = vec4(lit, 1.0 - here.transmission * grey);
  vec4 reflection = vec4(mirroredSurroundings(normal, toEye, roughness), 1);
  radiance = here.alpha * mix(film, reflection, mirrored);
  // A cornea gleams however clear it is.
  if (material.wet != 0 && material.backFaces == 0 && light.cel == 0) {
    vec2 sun = sunOnSurface(position, normal, 1.0);
    radiance.rgb += (1.0 - here.alpha) * wetGleam(normal, toEye, sun.x * sun.y, 1.0);
  }
  if (!isTranslucent(here) || !onDrawnSide()) discard;
}
