// The wind field, shared by fur, grass and cloth. Its gusts are a pattern that the air carries
// along (Taylor's frozen turbulence, 1938): three sets of sine waves, each modulating the phase of
// the next so that no grid shows.
#include "wind/field.h"

layout(std140, binding = kWindBlock) uniform WindUniforms { WindBlock wind; };

// For waves that run level.
vec4 levelAngles(PlaneWaves waves, vec3 p) { return waves.x * p.x + waves.z * p.z + waves.phase; }
vec4 waveAngles(PlaneWaves waves, vec3 p) { return levelAngles(waves, p) + waves.y * p.y; }

// From -1 in the deepest lull to 1 in the strongest gust.
float gustAt(vec3 worldPosition, out vec4 gust) {
  vec4 swell = sin(levelAngles(wind.swell, worldPosition));
  const float kPhaseWarp = 1.3;  // radians, by eye
  gust = sin(levelAngles(wind.gust, worldPosition) + kPhaseWarp * swell.wxyz);
  float sum = dot(swell, wind.swell.weight) + dot(gust, wind.gust.weight);
  return sum * inversesqrt(1.0 + sum * sum);
}

float gustAt(vec3 worldPosition) {
  vec4 gust;
  return gustAt(worldPosition, gust);
}

vec3 puffAt(vec3 worldPosition) {
  vec3 away = worldPosition - wind.puffCentre;
  float near = max(1.0 - dot(away, away) * wind.puffFalloff, 0.0);
  return wind.puffVelocity * (near * near);
}

// m/s, without the eddies.
float windSpeedAt(vec3 worldPosition) {
  return wind.strength * (1.0 + wind.gusts * gustAt(worldPosition)) + length(puffAt(worldPosition));
}

// m/s.
vec3 windAt(vec3 worldPosition) {
  vec4 gust;
  float speed = wind.strength * (1.0 + wind.gusts * gustAt(worldPosition, gust));
  vec4 eddy = wind.eddy.weight * sin(waveAngles(wind.eddy, worldPosition) + gust);
  vec3 swirl = vec3(eddy.x + eddy.w, eddy.y, eddy.z - eddy.w);
  return speed * (wind.heading + swirl) + puffAt(worldPosition);
}
