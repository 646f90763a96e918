#include "body/shading.glsl"

layout(early_fragment_tests) in;

void main() {
  radiance = vec4(shadeSurface(baseColour().rgb), 1);
}
