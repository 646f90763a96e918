// Equirectangular pictures of the sphere of directions, laid out as Blender's are: the centre faces
// +X, +Z is to its right, and +Y is at the top.
#pragma once

#include <glm/gtc/constants.hpp>

#include "core/hdr_image.h"

namespace pelage {

class Equirect {
 public:
  explicit Equirect(glm::ivec2 size) {
    constexpr float kPi = glm::pi<float>();
    const glm::vec2 step = glm::vec2(2 * kPi, kPi) / glm::vec2(size);
    for (int x = 0; x < size.x; ++x) {
      const float turn = (static_cast<float>(x) + 0.5f) * step.x - kPi;
      columns_.emplace_back(std::cos(turn), std::sin(turn));
    }
    for (int y = 0; y < size.y; ++y) {
      const float down = (static_cast<float>(y) + 0.5f) * step.y;
      rows_.emplace_back(std::sin(down), std::cos(down));
    }
    solidAngleAtHorizon_ = step.x * 2 * std::sin(step.y / 2);
  }

  // Through the centre of that texel.
  glm::vec3 direction(int x, int y) const {
    return {columns_[x].x * rows_[y].x, rows_[y].y, columns_[x].y * rows_[y].x};
  }
  float solidAngle(int y) const { return solidAngleAtHorizon_ * rows_[y].x; }

 private:
  std::vector<glm::vec2> columns_;  // the level direction, in X and Z
  std::vector<glm::vec2> rows_;     // its length, and Y
  float solidAngleAtHorizon_;
};

}  // namespace pelage
