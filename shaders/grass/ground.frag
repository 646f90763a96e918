#include "grass/land.glsl"
#include "grass/leaf.glsl"

layout(early_fragment_tests) in;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 sunlit;
layout(location = 2) in vec3 skylit;
layout(location = 3) in float sunShare;
layout(location = 0) out vec4 radiance;

void main() {
  // Half the filter's width keeps some grain on slopes that are seen edge on.
  vec4 drift = texture(noiseMap, driftUv(position.xz), -1.0);
  vec4 tussock = texture(noiseMap, tussockUv(position.xz), -1.0);
  vec3 albedo = grassAlbedo(dryness(drift, tussock), 0.8) * (0.25 + tussock.a + 0.5 * tussock.b);
  albedo = windblown(albedo, 0.7 * gustShown(position));
  float sun = sunShare * sunOnMeadow(position + vec3(0, 0.5 * meadow.height, 0));
  radiance = vec4(leafRadiance(albedo, albedo * sunlit, sun, skylit), 1);
}
