// How a fibre scatters light, seen from afar.
//
// The lobes are those of Marschner et al. (2003): R off the cuticle, TT through the fibre and TRT
// off its far wall, with the rest gathered in one more (Chiang et al. 2016). Fur also has a
// medulla, which scatters much of what enters (Yan et al. 2017). Each lobe is a share of the energy
// times a spread along the fibre and a spread round it, both of which integrate to 1. The shares
// add up to 1 for a white fibre, and to less for any other.
#include "gpu/math.glsl"

const float kCuticleTilt = 0.05;  // radians
const float kMedulla = 0.62;      // the share of entering light that it scatters

// A density over the sine of the light's angle to the fibre's cross-section, within [-1, 1].
float longitudinalM(float sine, float centre, float width) {
  vec3 d = vec3(sine, 1, -1) - centre;
  vec3 r = inversesqrt(d * d + width * width);
  return width * width * r.x * r.x * r.x / (d.y * r.y - d.z * r.z);
}

// The wrapped Cauchy density, which peaks where the cosine is 1.
float azimuthalN(float cosine, float focus) {
  return (1.0 - focus * focus) / (2.0 * kPi * (1.0 + focus * focus - 2.0 * focus * cosine));
}

struct FibreAngles {
  float sinLight, cosLight;
  float sinEye, cosEye;
  float cosRound;  // 1 when the light is behind the eye
};

FibreAngles fibreAngles(vec3 tangent, vec3 toLight, vec3 toEye) {
  vec2 sines = vec2(dot(tangent, toLight), dot(tangent, toEye));
  vec2 cosines = sqrt(max(1.0 - sines * sines, 1e-6));
  float cosRound = (dot(toLight, toEye) - sines.x * sines.y) / (cosines.x * cosines.y);
  return FibreAngles(sines.x, cosines.x, sines.y, cosines.y, clamp(cosRound, -1.0, 1.0));
}

// A matt cylinder, with its falloff round the fibre taken as a cardioid.
float diffuse(FibreAngles a) { return a.cosLight * (1.0 + 0.8 * a.cosRound) / (kPi * kPi); }

// Radiance toward the eye for unit irradiance.
vec3 scatter(FibreAngles a, vec3 albedo, float roughness, float shine) {
  // Schlick's Fresnel term for keratin, at the mean angle across the fibre's width.
  float reflected = min(shine * (0.046 + 0.954 * pow(1.0 - 0.7 * a.cosEye - 0.1, 5.0)), 0.9);
  vec3 crossing = sqrt(albedo);  // what survives one trip through
  vec3 passing = (1.0 - kMedulla) * (1.0 - reflected) * crossing;
  // Light near the fibre's edges meets the far wall at a slant, so more of it turns back.
  float returned = min(3.0 * reflected, 0.9);
  vec3 tt = passing * (1.0 - returned);
  vec3 trt = tt * returned * crossing;
  vec3 rest = trt * returned * crossing / (1.0 - returned * crossing);

  float width = 0.08 + 0.5 * roughness * roughness + 0.15 * roughness;
  float shift = kCuticleTilt * a.cosEye;
  float r =
      longitudinalM(a.sinLight, 2.0 * shift - a.sinEye, width) * 0.25 * sqrt(0.5 + 0.5 * a.cosRound);
  return reflected * r +
         tt * longitudinalM(a.sinLight, -shift - a.sinEye, 1.4 * width) *
             azimuthalN(-a.cosRound, 0.68 - 0.3 * roughness) +
         trt * longitudinalM(a.sinLight, -3.0 * shift - a.sinEye, 2.0 * width) *
             azimuthalN(a.cosRound, 0.45) +
         (rest + kMedulla * (1.0 - reflected) * albedo) * diffuse(a);
}
