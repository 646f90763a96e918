#pragma once

#include <glm/glm.hpp>
#include <limits>

namespace pelage {

// An axis-aligned box; empty until something is added.
struct Bounds {
  glm::vec3 min{std::numeric_limits<float>::max()};
  glm::vec3 max{std::numeric_limits<float>::lowest()};

  bool empty() const { return min.x > max.x; }
  glm::vec3 centre() const { return 0.5f * (min + max); }
  glm::vec3 size() const { return max - min; }
  float longestSide() const { return glm::max(size().x, glm::max(size().y, size().z)); }
  float radius() const { return 0.5f * glm::length(size()); }
  glm::vec3 corner(int i) const { return glm::mix(min, max, glm::bvec3(i & 1, i & 2, i & 4)); }
  Bounds grown(float margin) const { return {min - margin, max + margin}; }
  // Empty if they do not meet.
  Bounds overlap(const Bounds& other) const {
    const Bounds both{glm::max(min, other.min), glm::min(max, other.max)};
    return glm::all(glm::lessThanEqual(both.min, both.max)) ? both : Bounds();
  }

  void add(glm::vec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  void add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
  Bounds transformed(const glm::mat4& matrix) const {
    Bounds result;
    for (int i = 0; i < 8 && !empty(); ++i) result.add(matrix * glm::vec4(corner(i), 1));
    return result;
  }
};

}  // namespace pelage
