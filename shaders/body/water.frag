// Deep water: the sky's reflection over the light that comes back out of it.
// The constants are chosen by eye, but for water's reflectance.
#include "body/shading.glsl"
#include "wind/field.glsl"

layout(early_fragment_tests) in;

const float kWaterF0 = 0.02;  // a refractive index of 1.33

// The normal map's slope, laid level in tiles of `size` metres that drift along the unit `way`.
// The drift is a whole number of tiles an hour, so the clock can wrap unseen.
vec2 rippleSlope(float size, vec2 way, float tilesAnHour) {
  mat2 turn = mat2(way.x, -way.y, way.y, way.x);
  vec2 at = turn * position.xz / size - vec2(fract(view.time / 3600.0 * tilesAnHour), 0);
  vec3 n = 2.0 * texture(normalMap, at).xyz - 1.0;
  return vec2(n.x, -n.y) * turn;
}

// Waves too fine for the mesh. Gusts roughen them, and far off they stand in for the mesh's own.
vec2 ripples(float away) {
  const float kHalfRoughWind = 6.0;          // m/s at which the fine ones have half their slope
  const vec2 kBroadFade = vec2(12.0, 50.0);  // m from the eye
  float breeze = windSpeedAt(position);
  vec2 fine =
      rippleSlope(5.3, vec2(0.6, 0.8), 430.0) + 0.7 * rippleSlope(1.9, vec2(-0.28, 0.96), 800.0);
  vec2 broad = rippleSlope(29.0, vec2(0.96, 0.28), 190.0);
  return fine * breeze / (breeze + kHalfRoughWind) +
         0.7 * smoothstep(kBroadFade.x, kBroadFade.y, away) * broad;
}

// Light scattered back out of the water. The sun also shines through crests from behind.
vec3 subsurface(vec3 swell, vec3 toEye, vec3 sun) {
  const float kSkyShare = 0.5, kSunShare = 0.15;
  const vec3 kCrestTint = vec3(0.5, 0.8, 0.5);
  vec3 albedo = material.baseColour.rgb * colourAndCover.rgb;
  float backlit =
      saturate(-dot(swell.xz, light.toSun.xz)) * saturate(0.5 - 0.5 * dot(toEye, light.toSun));
  return albedo * (kSkyShare * ambientLight(swell) +
                   sun * (kSunShare * saturate(dot(swell, light.toSun)) + kCrestTint * backlit));
}

// The sun's reflection. Ripples smaller than a pixel count as roughness.
vec3 glitter(vec3 normal, vec3 toEye, float away) {
  const float kFarRoughness = 0.3, kHalfRoughDistance = 50.0;  // the second in m
  const float kBrightest = 6.0;                                // prevents fireflies
  float roughness = material.roughness + kFarRoughness * away / (away + kHalfRoughDistance);
  return min(highlight(normal, toEye, vec3(kWaterF0), roughness), kBrightest);
}

void main() {
  float away = distance(view.eye, position);
  vec3 toEye = (view.eye - position) / away;
  vec3 swell = facingNormal();
  vec3 normal = swell;
  if (hasMap(kNormalUnit)) normal.xz += ripples(away);
  normal = unit(normal);
  // Far off, the backs of waves are hidden, and only the faces that tilt toward the eye show.
  const float kFarTilt = 0.11;
  const vec2 kTiltFade = vec2(5.0, 60.0);  // m
  vec3 seen = unit(normal + toEye * kFarTilt * smoothstep(kTiltFade.x, kTiltFade.y, away));

  vec3 mirrored = reflect(-toEye, seen);
  mirrored.y = abs(mirrored.y);  // a ray that meets another wave goes on up
  // Schlick's power is 5. Ripples too fine to see make water a little more of a mirror.
  float fresnel = kWaterF0 + (1.0 - kWaterF0) * pow(1.0 - saturate(dot(seen, toEye)), 4.0);
  bool clear = light.backdrop == kBackdropSky && light.hasEnvironment == 0;
  vec3 sky = clear ? clearSky(mirrored) : reflectedLight(mirrored, material.roughness);

  vec3 sun = light.sunColour * sunOnPoint(position);
  vec3 body = subsurface(swell, toEye, sun);
  radiance = vec4(mix(body, sky, fresnel) + sun * glitter(normal, toEye, away), 1);
}
