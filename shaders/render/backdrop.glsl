// What a ray meets when it misses every object.
#include "render/environment.glsl"
#include "render/floor.glsl"
#include "render/skyline.glsl"
#include "render/tone.glsl"

vec3 shownSky(vec3 direction) {
  if (light.hasEnvironment != 0) return shownEnvironment(direction);
  return light.backdrop == kBackdropSky ? skyRadiance(direction) : clearSky(direction);
}

// The plain or the studio backdrop, which keeps its colour at any exposure.
vec3 paintedWall(vec3 direction) {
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
  return colour / light.exposure;
}

// Premultiplied.
vec4 backdrop(vec3 direction) {
  if (light.transparent != 0) return vec4(0);
  vec3 open = light.backdrop >= kBackdropSky ? shownSky(direction) : paintedWall(direction);
  return vec4(open * floorShade(direction), 1);
}
