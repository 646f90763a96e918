// How surfaces mirror the key light and the surroundings.
#include "render/environment.glsl"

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

// The specular BRDF times the cosine, for the key light. That is shaded at the point of its
// disc that is nearest the mirrored ray, with its energy kept (Karis 2013).
vec3 highlight(vec3 normal, vec3 toEye, vec3 f0, float roughness) {
  const float kLeastAlpha = 0.01;  // a smaller glint would flicker between pixels
  float a = max(roughness * roughness, kLeastAlpha);
  vec3 gap = reflect(-toEye, normal) - light.toSun;
  vec3 nearest = unit(light.toSun + gap * saturate(0.5 * light.softness / max(length(gap), 1e-6)));
  // The lobe's integral over a disc, the rim round it and the corners, by its peak.
  float reach = 0.25 * light.softness / a;
  float spread = 1.0 + 0.5 * kPi * reach + reach * reach;
  vec3 halfway = unit(toEye + nearest);
  float nl = saturate(dot(normal, light.toSun));
  float nv = saturate(dot(normal, toEye));
  return distributionGgx(dot(normal, halfway), a) / spread * visibilitySmith(nl, nv, a) * nl *
         fresnelSchlick(f0, saturate(dot(toEye, halfway)));
}

// The share of even light that the specular lobe returns: Karis's (2014) fit to the split sum.
vec3 specularAlbedo(vec3 f0, float roughness, float nv) {
  vec4 r = roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
  float grazing = min(r.x * r.x, exp2(-9.28 * nv)) * r.x + r.y;
  vec2 scaleAndBias = vec2(-1.04, 1.04) * grazing + r.zw;
  // Light that bounces again among the facets, or rough metal is dark (Turquin 2019).
  vec3 again = 1.0 + f0 * (1.0 / (scaleAndBias.x + scaleAndBias.y) - 1.0);
  return max(f0 * scaleAndBias.x + scaleAndBias.y, 0.0) * again;
}

// A rough lobe leans from the mirrored ray toward the normal (Lagarde and de Rousiers 2014).
vec3 mirroredSurroundings(vec3 normal, vec3 toEye, float roughness) {
  float a = saturate(roughness * roughness);
  vec3 axis = mix(normal, reflect(-toEye, normal), (1.0 - a) * (sqrt(1.0 - a) + a));
  return reflectedLight(unit(axis), roughness);
}

// What the film of tears on an eye mirrors. `sun` and `open` are the shares of the key light and of
// the rest that reach it. The key's true image would mostly be under a pixel wide, and under the
// lid, so it is widened and drawn toward the camera, as a photographer's eye light is. By eye.
vec3 wetGleam(vec3 normal, vec3 toEye, float sun, float open) {
  const float kRoughness = 0.1;
  const float kLeastRadius = 0.17;  // radians
  const float kCameraPull = 3.0;
  const float kInShadow = 0.4;  // of the glint, since a brow shades the eye
  float radius = max(0.5 * light.softness, kLeastRadius);
  float off = distance(reflect(-toEye, normal), unit(light.toSun + kCameraPull * toEye)) / radius;
  float inFront = smoothstep(-0.6, 0.0, dot(light.toSun, toEye));
  float glint = (1.0 - smoothstep(0.7, 1.3, off)) / (kPi * radius * radius) * inFront;
  return fresnelSchlick(vec3(kDielectricF0), saturate(dot(normal, toEye))) *
         (glint * max(sun, kInShadow * open) * light.sunColour +
          open * mirroredSurroundings(normal, toEye, kRoughness));
}
