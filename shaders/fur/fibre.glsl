// The far-field scattering function of one fibre: that of Chiang et al. (2016), integrated across
// the fibre's width. Its lobes are R, TT, TRT and the rest. Each is a longitudinal term M times an
// azimuthal term N, which holds the lobe's share of the light and comes from fibre_model.cpp.
#include "fur/fibre.h"
#include "gpu/math.glsl"

layout(binding = kFibreTableUnit) uniform sampler3D azimuthalTable;

// The energy-conserving term of d'Eon et al. (2011), for four lobes at once.
vec4 longitudinalM(float sinLight, float cosLight, vec4 sinEye, vec4 cosEye, vec4 variance) {
  vec4 x = cosLight * cosEye / variance;
  // exp(-x) I0(x), within 4%: exact at 0 in value and slope, and as x grows.
  vec4 bessel = inversesqrt((1.0 + x * (2.6 + 1.2 * kPi * x)) / (1.0 + 0.6 * x));
  return bessel * exp(x - (sinLight * sinEye + 1.0) / variance) /
         (variance * (1.0 - exp(-2.0 / variance)));
}

vec4 azimuthalN(float cosEye, float cosAzimuth, float radialRoughness) {
  vec3 at = vec3(cosEye, sqrt(saturate(0.5 + 0.5 * cosAzimuth)),
                 (radialRoughness - kLeastRadialRoughness) / (1.0 - kLeastRadialRoughness));
  vec3 size = vec3(kFibreTableSize);
  return textureLod(azimuthalTable, (at * (size - 1.0) + 0.5) / size, 0.0);
}

// Each lobe's radiance toward the eye for unit irradiance, from a fibre that absorbs nothing. The
// tangent runs from root to tip, and `variance` is each lobe's, along the fibre.
vec4 fibreLobes(vec3 tangent, vec3 toLight, vec3 toEye, vec4 variance, float radialRoughness) {
  vec2 sines = vec2(dot(tangent, toLight), dot(tangent, toEye));
  vec2 cosines = sqrt(max(1.0 - sines * sines, 1e-6));
  float cosAzimuth = (dot(toLight, toEye) - sines.x * sines.y) / (cosines.x * cosines.y);
  vec4 sinEye = sines.y * cos(kLobeShifts) + cosines.y * sin(kLobeShifts);
  vec4 cosEye = abs(cosines.y * cos(kLobeShifts) - sines.y * sin(kLobeShifts));
  return longitudinalM(sines.x, cosines.x, sinEye, cosEye, variance) *
         azimuthalN(cosines.y, cosAzimuth, radialRoughness);
}

// Those lobes from a fibre of which one square pass leaves exp2(-absorption).
vec3 absorbLobes(vec4 lobes, vec3 absorption, float sinEye) {
  vec3 pass = exp2(-absorption * inversesqrt(1.0 - square(sinEye / kFibreIndex)));
  return lobes.x + pass * (lobes.y + pass * (lobes.z + pass * lobes.w));
}
