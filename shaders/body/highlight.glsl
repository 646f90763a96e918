// The sun's reflection.
#include "render/light.glsl"

const float kDielectricF0 = 0.04;  // a refractive index of 1.5

// The GGX normal distribution (Walter et al. 2007). `a` is the roughness squared.
float distributionGgx(float nh, float a) {
  return a * a / (kPi * square(square(nh) * (a * a - 1.0) + 1.0));
}

// Hammon's (2017) approximation of height-correlated Smith visibility.
float visibilitySmith(float nl, float nv, float a) {
  return 0.5 / max(mix(2.0 * nl * nv, nl + nv, a), 1e-4);
}

// Schlick (1994).
vec3 fresnelSchlick(vec3 f0, float vh) { return mix(f0, vec3(1), pow(1.0 - vh, 5.0)); }

// The specular BRDF, times the cosine.
vec3 highlight(vec3 normal, vec3 toEye, vec3 f0, float roughness) {
  const float kLeastAlpha = 0.01;  // the sun is shaded as a point, which a mirror would not show
  vec3 halfway = unit(toEye + light.toSun);
  float a = max(roughness * roughness, kLeastAlpha);
  float nl = saturate(dot(normal, light.toSun));
  float nv = saturate(dot(normal, toEye));
  return distributionGgx(dot(normal, halfway), a) * visibilitySmith(nl, nv, a) * nl *
         fresnelSchlick(f0, saturate(dot(toEye, halfway)));
}
