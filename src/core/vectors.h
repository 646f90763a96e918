#pragma once

#include <cmath>
#include <glm/glm.hpp>
#include <limits>

namespace pelage {

// The unit vector along `v`, or `fallback` if it has no direction.
inline glm::vec3 unitOr(glm::vec3 v, glm::vec3 fallback) {
  const float squared = v.x * v.x + v.y * v.y + v.z * v.z;
  const bool usable =
      squared >= std::numeric_limits<float>::min() && squared <= std::numeric_limits<float>::max();
  return usable ? v * (1 / std::sqrt(squared)) : fallback;
}

// For a value that is not negative. Unlike std::lround, this compiles to two instructions.
inline int roundPositive(float value) {
  return static_cast<int>(value + 0.5f);  // NOLINT(bugprone-incorrect-roundings)
}

template <glm::length_t N>
bool isFinite(glm::vec<N, float> v) {
  return glm::all(glm::lessThanEqual(glm::abs(v), decltype(v)(std::numeric_limits<float>::max())));
}

}  // namespace pelage
