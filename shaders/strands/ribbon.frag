#include "strands/span.glsl"

layout(location = 0) centroid in vec3 colour;
layout(location = 1) centroid in vec4 profile;
layout(location = 0) out vec4 radiance;

void main() {
  float shade = roundness(clamp(profile.x, -1.0, 1.0), unit(profile.yz), profile.w);
  radiance = vec4(max(colour, 0.0) * shade, 1);
}
