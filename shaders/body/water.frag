// Deep water: the sky's reflection over the light that comes back out of it.
#include "body/shading.glsl"
#include "wind/field.glsl"

layout(early_fragment_tests) in;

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
  float breeze = windSpeedAt(position);
  vec2 fine =
      rippleSlope(5.3, vec2(0.6, 0.8), 430.0) + 0.7 * rippleSlope(1.9, vec2(-0.28, 0.96), 800.0);
  vec2 broad = rippleSlope(29.0, vec2(0.96, 0.28), 190.0);
  return fine * breeze / (breeze + 6.0) + 0.7 * smoothstep(12.0, 50.0, away) * broad;
}

void main() {
  float away = distance(view.eye, position);
  vec3 toEye = (view.eye - position) / away;
  vec3 swell = facingNormal();
  vec3 normal = swell;
  if (hasMap(kNormalUnit)) normal.xz += ripples(away);
  normal = unit(normal);
  // Far off, the backs of waves are hidden, and only the faces that tilt toward the eye show.
  vec3 seen = unit(normal + toEye * 0.11 * smoothstep(5.0, 60.0, away));

  vec3 mirrored = reflect(-toEye, seen);
  mirrored.y = abs(mirrored.y);  // a ray that meets another wave goes on up
  // Schlick's power is 5. Ripples too fine to see make water a little more of a mirror.
  float fresnel = 0.02 + 0.98 * pow(1.0 - saturate(dot(seen, toEye)), 4.0);
  vec3 sky = light.backdrop == kBackdropSky ? clearSky(mirrored) : ambientLight(mirrored);

  vec3 sun = light.sunColour * sunOnPoint(position);
  vec3 albedo = material.baseColour.rgb * colourAndCover.rgb;
  // The sun shines through a crest, and out of its far face.
  float backlit =
      saturate(-dot(swell.xz, light.toSun.xz)) * saturate(0.5 - 0.5 * dot(toEye, light.toSun));
  vec3 body =
      albedo * (0.5 * ambientLight(swell) +
                sun * (0.15 * saturate(dot(swell, light.toSun)) + vec3(0.5, 0.8, 0.5) * backlit));
  // Ripples smaller than a pixel spread the sun's image.
  float roughness = material.roughness + 0.3 * away / (away + 50.0);
  vec3 glitter = sun * min(highlight(normal, toEye, vec3(0.02), roughness), 6.0);
  radiance = vec4(mix(body, sky, fresnel) + glitter, 1);
}
