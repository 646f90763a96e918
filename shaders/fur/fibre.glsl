// The far-field scattering function of one fibre.
//
// The lobes are those of Marschner et al. (2003): R off the cuticle, TT through the fibre and TRT
// off its far wall, with the rest gathered in one more (Chiang et al. 2016). Fur also has a
// medulla, which scatters much of what enters (Yan et al. 2017). Each lobe is a share of the energy
// times a longitudinal term M and an azimuthal term N, both of which integrate to 1. The shares add
// up to 1 for a white fibre, and to less for any other. The lobes' widths are chosen by eye.
#include "gpu/math.glsl"

const float kCuticleTilt = 0.05;  // radians
const float kMedulla = 0.62;      // the share of entering light that it scatters

// A bell curve over the sine of the light's angle to the normal plane, normalised on [-1, 1].
float longitudinalM(float sine, float centre, float width) {
  vec3 d = vec3(sine, 1, -1) - centre;
  vec3 r = inversesqrt(d * d + width * width);
  return width * width * r.x * r.x * r.x / (d.y * r.y - d.z * r.z);
}

// The wrapped Cauchy density, which peaks where the cosine is 1. `focus` runs from 0 for uniform to
// 1 for a spike.
float azimuthalN(float cosine, float focus) {
  return (1.0 - focus * focus) / (2.0 * kPi * (1.0 + focus * focus - 2.0 * focus * cosine));
}

// Of a reflection off a smooth cylinder: cos(azimuth / 2) / 4.
float azimuthalReflection(float cosine) { return 0.25 * sqrt(0.5 + 0.5 * cosine); }

struct FibreAngles {
  float sinLight, cosLight;  // longitudinal: from the fibre's normal plane
  float sinEye, cosEye;
  float cosAzimuth;  // between the two, in that plane: 1 when the light is behind the eye
};

FibreAngles fibreAngles(vec3 tangent, vec3 toLight, vec3 toEye) {
  vec2 sines = vec2(dot(tangent, toLight), dot(tangent, toEye));
  vec2 cosines = sqrt(max(1.0 - sines * sines, 1e-6));
  float cosAzimuth = (dot(toLight, toEye) - sines.x * sines.y) / (cosines.x * cosines.y);
  return FibreAngles(sines.x, cosines.x, sines.y, cosines.y, clamp(cosAzimuth, -1.0, 1.0));
}

// A Lambertian cylinder, with its azimuthal falloff approximated by a cardioid.
float diffuse(FibreAngles a) {
  const float kFrontBias = 0.8;  // 0 would be as bright from behind as from the lit side
  return a.cosLight * (1.0 + kFrontBias * a.cosAzimuth) / (kPi * kPi);
}

// Schlick's approximation for keratin, at the mean angle of incidence across the fibre's width.
float fresnel(float cosEye) {
  const float kF0 = 0.046;                            // a refractive index of 1.55
  const float kCosineScale = 0.7, kCosineBias = 0.1;  // give that angle's cosine: 0.8 at most
  return kF0 + (1.0 - kF0) * pow(1.0 - kCosineScale * cosEye - kCosineBias, 5.0);
}

// The R lobe's longitudinal width, as a sine: from 0.08 to 0.73.
float lobeWidth(float roughness) { return 0.08 + 0.5 * roughness * roughness + 0.15 * roughness; }

// Radiance toward the eye for unit irradiance.
vec3 scatter(FibreAngles a, vec3 albedo, float roughness, float shine) {
  const float kMostReflected = 0.9;  // keeps the geometric series in `rest` finite at any shine
  float reflected = min(shine * fresnel(a.cosEye), kMostReflected);
  vec3 crossing = sqrt(albedo);  // what survives one trip through
  vec3 passing = (1.0 - kMedulla) * (1.0 - reflected) * crossing;
  // Light near the fibre's edges meets the far wall at a slant, so more of it turns back.
  const float kInternalGain = 3.0;
  float returned = min(kInternalGain * reflected, kMostReflected);
  vec3 tt = passing * (1.0 - returned);
  vec3 trt = tt * returned * crossing;
  vec3 rest = trt * returned * crossing / (1.0 - returned * crossing);

  const float kTtWidth = 1.4, kTrtWidth = 2.0;  // times R's
  const float kTtFocus = 0.68, kTtFocusLoss = 0.3, kTrtFocus = 0.45;
  float width = lobeWidth(roughness);
  // The cuticle's tilt shifts R, TT and TRT by 2, -1 and -3 times itself.
  float shift = kCuticleTilt * a.cosEye;
  float r =
      longitudinalM(a.sinLight, 2.0 * shift - a.sinEye, width) * azimuthalReflection(a.cosAzimuth);
  return reflected * r +
         tt * longitudinalM(a.sinLight, -shift - a.sinEye, kTtWidth * width) *
             azimuthalN(-a.cosAzimuth, kTtFocus - kTtFocusLoss * roughness) +
         trt * longitudinalM(a.sinLight, -3.0 * shift - a.sinEye, kTrtWidth * width) *
             azimuthalN(a.cosAzimuth, kTrtFocus) +
         (rest + kMedulla * (1.0 - reflected) * albedo) * diffuse(a);
}
