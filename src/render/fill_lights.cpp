#include "render/fill_lights.h"

#include <array>
#include <cassert>
#include <glm/gtc/constants.hpp>

namespace pelage {
namespace {

// The clamped cosine over pi, in the polynomials that ambientLight() evaluates. By the addition
// theorem its bands are 1/4, cos/2 and 5/16 P2(cos) (Ramamoorthi and Hanrahan 2001).
std::array<float, glsl::kAmbientTerms> ambientTerms(glm::vec3 d) {
  constexpr float kSecond = 5.0f / 16;
  return {0.25f,
          0.5f * d.x,
          0.5f * d.y,
          0.5f * d.z,
          kSecond * 3 * d.x * d.y,
          kSecond * 3 * d.y * d.z,
          kSecond * 3 * d.z * d.x,
          kSecond * 0.75f * (d.x * d.x - d.z * d.z),
          kSecond * 0.25f * (3 * d.y * d.y - 1)};
}

}  // namespace

glm::vec3 groundRadiance(std::span<const SoftLight> lights, glm::vec3 irradiance, bool grass) {
  constexpr glm::vec3 kGrassAlbedo{0.2f, 0.19f, 0.07f}, kFloorAlbedo{0.17f};  // by eye
  for (const SoftLight& light : lights) {
    irradiance += light.irradiance * glm::max(light.direction.y, 0.f);
  }
  return (grass ? kGrassAlbedo : kFloorAlbedo) * irradiance / glm::pi<float>();
}

void setFillLights(glsl::Light& light, std::span<const SoftLight> fills) {
  assert(fills.size() <= glsl::kFillLights);
  light.fillFours = 0;
  for (glm::vec4& term : light.ambient) term = glm::vec4(0);
  for (std::size_t i = 0; i < glsl::kFillLights; ++i) {
    const SoftLight fill = i < fills.size() ? fills[i] : SoftLight{};
    light.fillDirections[i] = {fill.direction, fill.edgeCosine()};
    light.fillIrradiances[i] = {fill.irradiance, 0};
    if (fill.irradiance != glm::vec3(0)) light.fillFours = static_cast<int>(i / 4 + 1);
    const auto terms = ambientTerms(fill.direction);
    for (std::size_t term = 0; term < terms.size(); ++term) {
      light.ambient[term] += light.fillIrradiances[i] * terms[term] / glm::pi<float>();
    }
  }
}

}  // namespace pelage
