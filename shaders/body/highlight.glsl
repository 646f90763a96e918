// The sun's reflection.
#include "render/light.glsl"

// GGX with Hammon's (2017) visibility and Schlick's Fresnel term, times the cosine.
vec3 highlight(vec3 normal, vec3 toEye, vec3 f0, float roughness) {
  vec3 halfway = unit(toEye + light.toSun);
  float a = max(roughness * roughness, 0.01);
  float nl = saturate(dot(normal, light.toSun));
  float nv = saturate(dot(normal, toEye));
  float spread = a * a / (kPi * square(square(dot(normal, halfway)) * (a * a - 1.0) + 1.0));
  float visible = 0.5 / max(mix(2.0 * nl * nv, nl + nv, a), 1e-4);
  return spread * visible * nl * mix(f0, vec3(1), pow(1.0 - saturate(dot(toEye, halfway)), 5.0));
}
