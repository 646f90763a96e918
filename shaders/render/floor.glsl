// The endless floor, which catches shadows over the backdrop.
#include "render/cubic.glsl"
#include "render/shadow.glsl"
#include "render/sky.glsl"

// See render/floor_casters.glsl.
layout(binding = kNearCastersUnit) uniform sampler2D nearCasters;
layout(binding = kFarCastersUnit) uniform sampler2D farCasters;

// The share of the key light that passes the casters in one map. The penumbra's width comes from
// the mean height of those that are near (Fernando 2005).
float sunPastCasters(sampler2D casters, View sun, vec3 position) {
  if (sun.size.x == 0.0) return 1.0;
  const float kRadiusATexel = 1.15;  // the disc that has the variance of the cubic filter
  const float kLowestSun = 0.02;     // a sine of elevation
  const float kLeastCover = 0.01;
  const int kSearches = 3;
  const float kSearchLevels = 0.8;  // a bilinear lookup that much coarser reaches as far as a cubic
  const float kFewestTexels = 2.0;  // across the coarsest level that is read
  float side = float(textureSize(casters, 0).x), coarsest = log2(side / kFewestTexels);
  vec3 p = viewPoint(sun, position);
  float perWidth = sun.focal / sun.size.x;
  vec2 uv = 0.5 + p.xy * perWidth;
  float texelsAWidth = light.penumbraSlope * side / kRadiusATexel;  // of distance

  // No caster is farther than the front of the map. Each search narrows the next.
  float level = clamp(log2(max(p.z * perWidth * texelsAWidth, 1.0)), 0.0, coarsest);
  if (max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5 + 2.0 * exp2(level) / side) return 1.0;
  float levelAtWidth = log2(max(texelsAWidth, 1e-3) / max(light.toSun.y, kLowestSun));  // of height
  for (int i = 0; i < kSearches; ++i) {
    vec2 found = textureLod(casters, uv, level + kSearchLevels).rg;
    if (i == 0 && found.x == 0.0) return 1.0;
    // Where little is found, the filter narrows, so that the shadow ends with no seam.
    level = (found.y + found.x * levelAtWidth + kLeastCover * (level - 1.0)) / (found.x + kLeastCover);
    level = clamp(level, 0.0, coarsest);
  }
  int finer = int(level);
  return 1.0 - mix(textureCubic(casters, uv, finer).r, textureCubic(casters, uv, finer + 1).r,
                   fract(level));
}

// What reaches the floor of ambientLight(): the subject hides it as a sphere would, which falls
// off with the cube of the distance.
vec3 skyOnFloor(vec3 position) {
  const float kOcclusion = 0.55, kFalloff = 2.5;  // by eye
  float away = distance(position, light.subjectFoot) / light.subjectRadius;
  return ambientLight(vec3(0, 1, 0)) * (1.0 - kOcclusion * pow(1.0 + kFalloff * away * away, -1.5));
}

// The share of its open brightness that the floor has where the ray meets it.
vec3 floorShade(vec3 direction) {
  if (light.hasFloor == 0 || view.eye.y <= 0.0 || direction.y >= -1e-4) return vec3(1);
  vec3 position = view.eye - direction * view.eye.y / direction.y;
  vec3 sun = light.sunColour * saturate(light.toSun.y) / kPi;
  float lit = sunPastCasters(nearCasters, light.nearShadow, position) *
              sunPastCasters(farCasters, light.farShadow, position);
  const float kUnlit = 1e-6;  // with no light there is no shadow
  return (skyOnFloor(position) + sun * lit + kUnlit) / (ambientLight(vec3(0, 1, 0)) + sun + kUnlit);
}
