#pragma once

#include <glm/glm.hpp>
#include <vector>

// The fibre of Chiang et al. (2016), as Blender's Principled Hair has it. Lobe 0 is reflected (R),
// 1 passes through (TT), 2 is reflected inside (TRT), and 3 is the rest.
namespace pelage::fibre {

// Of the R lobe along the fibre: their equation 7.
float longitudinalVariance(float roughness);
// Of the logistic round the fibre: their equation 8.
float azimuthalScale(float radialRoughness);
// A deep coat's colour is exp(-this * sqrt(absorption in one radius)): their equation 9.
float colourExponent(float radialRoughness);
// The colour of a deep coat with that much pigment.
glm::vec3 melaninColour(float melanin, float redness, float radialRoughness);
// About the most radiance that unit irradiance gives, which is that of a backlit white fibre.
float peakRadiance(float roughness, float radialRoughness);

// A ray that meets the fibre `offset` radii from its axis, at an angle to its normal plane.
struct Crossing {
  Crossing(float cosTheta, float offset);

  // The share of the light in each lobe, where one pass through the fibre keeps `transmittance`.
  glm::vec4 shares(float transmittance) const;
  // Each lobe's density over the angle round the fibre, which is 0 back along the ray.
  glm::vec4 azimuthal(float phi, float scale) const;
  float exitAngle(int lobe) const;

  float fresnel = 0;
  float gammaOut = 0, gammaIn = 0;
  float path = 0;  // in radii, of one pass
};

// Each lobe's share times its azimuthal density, across the whole width of a fibre that absorbs
// nothing. See kFibreTableSize.
std::vector<glm::vec4> azimuthalTable();

}  // namespace pelage::fibre
