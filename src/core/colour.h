#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

namespace pelage {

// A colour as users pick it.
struct Colour {
  glm::vec3 srgb{1};

  glm::vec3 linear() const { return glm::convertSRGBToLinear(srgb); }
  static Colour hex(unsigned rgb) {
    return {glm::vec3(rgb >> 16U, (rgb >> 8U) & 255U, rgb & 255U) / 255.f};
  }
  // The nearest that hex digits can write.
  static Colour nearestTo(glm::vec3 srgb) {
    return {glm::round(glm::clamp(srgb, 0.f, 1.f) * 255.f) / 255.f};
  }
  bool operator==(const Colour&) const = default;
};

}  // namespace pelage
