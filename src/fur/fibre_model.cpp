#include "fur/fibre_model.h"

#include <glm/gtc/constants.hpp>

#include "fur/fibre.h"

namespace pelage::fibre {
namespace {

constexpr auto kPi = glm::pi<float>();
const float kIndex = glsl::kFibreIndex;

float dielectricReflectance(float cosine) {
  const float inside = std::sqrt(1 - (1 - cosine * cosine) / (kIndex * kIndex));
  const float parallel = (kIndex * cosine - inside) / (kIndex * cosine + inside);
  const float across = (cosine - kIndex * inside) / (cosine + kIndex * inside);
  return 0.5f * (parallel * parallel + across * across);
}

}  // namespace

float longitudinalVariance(float roughness) {
  const float width =
      0.726f * roughness + 0.812f * roughness * roughness + 3.7f * std::pow(roughness, 20.f);
  return width * width;
}

float azimuthalScale(float radialRoughness) {
  const float r = radialRoughness;
  return std::sqrt(kPi / 8) * (0.265f * r + 1.194f * r * r + 5.372f * std::pow(r, 22.f));
}

float colourExponent(float radialRoughness) {
  const float r = radialRoughness;
  return 5.969f + r * (-0.215f + r * (2.532f + r * (-10.73f + r * (5.574f + r * 0.245f))));
}

// The amount and the two pigments' absorption are as Blender's manual gives them.
glm::vec3 melaninColour(float melanin, float redness, float radialRoughness) {
  constexpr glm::vec3 kEumelanin(0.506f, 0.841f, 1.653f), kPheomelanin(0.343f, 0.733f, 1.924f);
  const float amount = -std::log(glm::max(1 - melanin, 1e-4f));
  const glm::vec3 absorption = amount * glm::mix(kEumelanin, kPheomelanin, redness);
  return glm::exp(-colourExponent(radialRoughness) * glm::sqrt(absorption));
}

float peakRadiance(float roughness, float radialRoughness) {
  constexpr float kSlant = 2.5f;  // the lobe narrows as the eye turns along the fibre
  const float variance = glsl::kLobeVariances.y * longitudinalVariance(roughness);
  return 1 + kSlant / (std::sqrt(2 * kPi * variance) * 4 * azimuthalScale(radialRoughness));
}

Crossing::Crossing(float cosTheta, float offset) : gammaOut(std::asin(offset)) {
  cosTheta = glm::max(cosTheta, 1e-3f);
  const float cosInside = std::sqrt(1 - (1 - cosTheta * cosTheta) / (kIndex * kIndex));
  gammaIn = std::asin(offset * cosTheta / (kIndex * cosInside));  // by Bravais's index
  path = 2 * std::cos(gammaIn) / cosInside;
  fresnel = glm::min(dielectricReflectance(cosTheta * std::cos(gammaOut)), 0.999f);
}

glm::vec4 Crossing::shares(float transmittance) const {
  const float through = (1 - fresnel) * (1 - fresnel) * transmittance;
  const float again = fresnel * transmittance;
  return {fresnel, through, through * again, through * again * again / (1 - again)};
}

float Crossing::exitAngle(int lobe) const {
  return static_cast<float>(lobe) * (2 * gammaIn + kPi) - 2 * gammaOut;
}

glm::vec4 Crossing::azimuthal(float phi, float scale) const {
  glm::vec3 off = phi - glm::vec3(exitAngle(0), exitAngle(1), exitAngle(2));
  off -= 2 * kPi * glm::floor(off / (2 * kPi) + 0.5f);
  const glm::vec3 e = glm::exp(-glm::abs(off) / scale);
  return {e / ((1.f + e) * (1.f + e) * scale * std::tanh(0.5f * kPi / scale)), 1 / (2 * kPi)};
}

std::vector<glm::vec4> azimuthalTable() {
  constexpr int kOffsets = 16;
  const glm::ivec3 size = glsl::kFibreTableSize;
  const glm::vec3 step = 1.f / glm::vec3(size - 1);
  std::vector table(static_cast<std::size_t>(size.x) * size.y * size.z, glm::vec4(0));
  for (int z = 0; z < size.z; ++z) {
    const float scale =
        azimuthalScale(glm::mix(glsl::kLeastRadialRoughness, 1.f, static_cast<float>(z) * step.z));
    for (int i = 0; i < size.x * kOffsets; ++i) {
      // Even in the angle round the fibre, since its edges reflect most.
      const int x = i / kOffsets;
      const float angle = kPi * ((static_cast<float>(i % kOffsets) + 0.5f) / kOffsets - 0.5f);
      const Crossing ray(static_cast<float>(x) * step.x, std::sin(angle));
      const glm::vec4 shares = ray.shares(1) * (0.5f * kPi * std::cos(angle) / kOffsets);
      for (int y = 0; y < size.y; ++y) {
        const float phi = 2 * std::acos(glm::min(static_cast<float>(y) * step.y, 1.f));
        table[(z * size.y + y) * size.x + x] += shares * ray.azimuthal(phi, scale);
      }
    }
  }
  return table;
}

}  // namespace pelage::fibre
