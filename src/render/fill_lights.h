#pragma once

#include <glm/gtc/constants.hpp>
#include <span>

#include "render/light.h"

namespace pelage {

// The light from one part of the sphere of directions.
struct SoftLight {
  glm::vec3 direction{0, 1, 0};  // toward it
  glm::vec3 irradiance{0};       // its radiance, integrated over its solid angle
  float solidAngle = 0;          // sr

  // Of the half-angle of its cone.
  float edgeCosine() const { return 1 - solidAngle / glm::two_pi<float>(); }
};

// Of a floor or of grass, under those lights and a further irradiance.
glm::vec3 groundRadiance(std::span<const SoftLight> lights, glm::vec3 irradiance, bool grass);

// Sets the block's fill lights, of which there are at most kFillLights, and its ambient light.
void setFillLights(glsl::Light& light, std::span<const SoftLight> fills);

}  // namespace pelage
