// What lies round the scene, as it is shown and as surfaces mirror it.
#include "render/cubic.glsl"
#include "render/environment.h"
#include "render/sky.glsl"

layout(binding = kReflectionsUnit) uniform sampler2D reflections;
layout(binding = kSurroundingsUnit) uniform sampler2D surroundings;

vec2 environmentUv(vec3 d) {
  const float kOffAxis = 1e-12;  // atan(0, 0) is undefined
  return vec2(0.5 + atan(d.z, d.x + kOffAxis) / (2.0 * kPi) + light.environmentTurns,
              acos(clamp(d.y, -1.0, 1.0)) / kPi);
}

// The procedural sky or studio over its ground. Roughness blurs it toward the ambient light.
vec3 proceduralReflection(vec3 direction, float roughness) {
  const float kSharpestHorizon = 0.02;  // a sine of elevation, against aliasing
  const vec2 kBlurring = vec2(0.2, 0.8);  // roughness
  vec3 ambient = ambientLight(direction);
  if (roughness >= kBlurring.y) return ambient;
  // Even light would leave metal flat. These gradients, chosen by eye, keep each half's mean.
  float height = abs(direction.y);
  vec3 above = light.backdrop >= kBackdropSky ? clearSky(direction)
                                              : ambientLight(vec3(0, 1, 0)) * (0.1 + 1.8 * height);
  vec3 below = ambientLight(vec3(0, -1, 0)) * (1.5 - height);
  float blur = kSharpestHorizon + 2.0 * roughness * roughness;
  vec3 sharp = mix(below, above, smoothstep(-blur, blur, direction.y));
  return mix(sharp, ambient, smoothstep(kBlurring.x, kBlurring.y, roughness));
}

// The mean radiance in a GGX lobe round `direction`, of all but the key light.
vec3 reflectedLight(vec3 direction, float roughness) {
  if (light.hasEnvironment == 0) return proceduralReflection(direction, roughness);
  float level = float(kReflectionLevels - 1) * pow(max(roughness, 1e-4), 1.0 / kRoughnessPower);
  return light.skyLight * textureLod(reflections, environmentUv(direction), level).rgb;
}

// The environment behind the scene.
vec3 shownEnvironment(vec3 direction) {
  const int kBlurredLevel = 2;
  const float kBrightest = 256.0;  // as for surfaces, or the bloom of a sun fills the picture
  vec2 uv = environmentUv(direction);
  float texelsAPixel = float(textureSize(surroundings, 0).y) / (kPi * view.focal);
  vec3 radiance = light.backdrop == kBackdropBlurred
                      ? textureCubic(surroundings, uv, kBlurredLevel).rgb
                      : textureLod(surroundings, uv, log2(texelsAPixel)).rgb;
  return min(light.skyLight * radiance, kBrightest);
}
