// A surface whose texture has holes.
#include "body/shading.glsl"

void main() {
  vec4 baseColour = baseColourAt(uv);
  radiance = vec4(shadeSurface(baseColour.rgb), 1);
  if (baseColour.a < material.alphaCutoff) discard;
}
