#pragma once

#include "core/colour.h"
#include "core/image.h"

namespace pelage {

inline glm::u8vec4 colourTexel(glm::vec3 linear, float alpha) {
  const glm::vec3 srgb = glm::convertLinearToSRGB(glm::clamp(linear, 0.f, 1.f));
  return 255.f * glm::vec4(srgb, glm::clamp(alpha, 0.f, 1.f)) + 0.5f;
}

// `slope` is along U and up the image. Coarse steps make the file much smaller.
inline glm::u8vec4 normalTexel(glm::vec2 slope) {
  constexpr float kSteps = 12;  // to a slope of 1
  const glm::vec3 normal = glm::normalize(glm::vec3(glm::round(slope * kSteps) / kSteps, 1));
  return {127.5f * normal + 128.f - 0.25f, 255};
}

inline Image filledImage(glm::ivec2 size, glm::u8vec4 texel) {
  return {size, std::vector(static_cast<std::size_t>(size.x) * size.y, texel)};
}

// The light that reaches a part of a strand, `height` of the way out through the coat. An engine
// casts no shadows so small. By eye, against Pelage's own pictures.
inline float coatShade(float height) {
  constexpr float kAtTheSkin = 0.75f;
  return glm::mix(kAtTheSkin, 1.f, glm::smoothstep(0.f, 0.6f, height));
}

}  // namespace pelage
