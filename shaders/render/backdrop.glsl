// What a ray meets when it misses every object.
#include "render/shadow.glsl"
#include "render/skyline.glsl"
#include "render/tone.glsl"

// The share of its open brightness that an endless floor has where the ray meets it.
vec3 floorShade(vec3 direction) {
  if (light.hasFloor == 0 || view.eye.y <= 0.0 || direction.y >= -1e-4) return vec3(1);
  vec3 position = view.eye - direction * view.eye.y / direction.y;
  vec3 sky = ambientLight(vec3(0, 1, 0));
  vec3 sun = light.sunColour * saturate(light.toSun.y) / kPi;
  // Ambient occlusion by the subject, as by a sphere: it falls off with the cube of the distance.
  const float kOcclusion = 0.55, kFalloff = 2.5;  // by eye
  float away = distance(position, light.subjectFoot) / light.subjectRadius;
  float open = 1.0 - kOcclusion * pow(1.0 + kFalloff * away * away, -1.5);
  return (sky * open + sun * sunOnSurface(position, vec3(0, 1, 0))) / max(sky + sun, 1e-6);
}

// Premultiplied.
vec4 backdrop(vec3 direction) {
  if (light.transparent != 0) return vec4(0);
  if (light.backdrop == kBackdropSky)
    return vec4(skyRadiance(direction) * floorShade(direction), 1);
  vec3 colour = light.backdropColour;
  if (light.toneMapped != 0) colour = radianceShownAs(colour);
  if (light.backdrop == kBackdropStudio) {
    // A pool of light behind the subject, by eye. Lengths are in the subject's radii.
    const float kPoolHeight = 0.4, kPoolFalloff = 0.45;
    const float kWallBrightness = 0.4, kPoolBrightness = 0.85;
    vec3 toSubject = light.subjectFoot + vec3(0, kPoolHeight * light.subjectRadius, 0) - view.eye;
    float off = distance(direction, unit(toSubject)) * length(toSubject) / light.subjectRadius;
    colour *= kWallBrightness + kPoolBrightness / (1.0 + kPoolFalloff * off * off);
  }
  return vec4(colour * floorShade(direction) / light.exposure, 1);
}
