// The endless floor, which catches shadows over the backdrop.
#include "render/cubic.glsl"
#include "render/shadow.glsl"
#include "render/sky.glsl"

// See render/floor_casters.glsl.
layout(binding = kNearCastersUnit) uniform sampler2D nearCasters;
layout(binding = kFarCastersUnit) uniform sampler2D farCasters;
layout(binding = kOpenFloorUnit) uniform sampler2D openFloor;  // see floor_occlusion.comp

// The share of the key light that passes the casters in one map. The penumbra's width comes from
// the mean height of those that are near (Fernando 2005).
float sunPastCasters(sampler2D casters, View sun, vec3 position, float blur) {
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

  if (blur > 0.0) return 1.0 - textureLod(casters, uv, log2(blur * perWidth * side)).r;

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

// The share of its open brightness that the floor has there, blurred over about `blur` metres.
vec3 floorShadeAt(vec3 position, float blur) {
  const float kUnlit = 1e-6;  // with no light there is no shadow
  vec3 sun = light.sunColour * saturate(light.toSun.y) / kPi;
  vec3 fills = ambientLight(vec3(0, 1, 0));
  float lit = sunPastCasters(nearCasters, light.floorShadow, position, blur) *
              sunPastCasters(farCasters, light.farShadow, position, blur);
  vec3 open = vec3(1);
  vec2 uv = (position.xz - light.floorArea.xy) * light.floorArea.zw;
  if (all(greaterThan(uv, vec2(0))) && all(lessThan(uv, vec2(1)))) {
    open = textureCubic(openFloor, uv, 0).rgb;
  }
  return (fills * open + sun * lit + kUnlit) / (fills + sun + kUnlit);
}

// The same where a ray from the eye meets it.
vec3 floorShade(vec3 direction) {
  if (light.hasFloor == 0 || view.eye.y <= 0.0 || direction.y >= -1e-4) return vec3(1);
  return floorShadeAt(view.eye - direction * view.eye.y / direction.y, 0.0);
}
