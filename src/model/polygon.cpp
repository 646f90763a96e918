#include "model/polygon.h"

#include <algorithm>
#include <numeric>

namespace pelage {

namespace {

// Ear clipping (Meisters 1975), as seen along the polygon's mean normal.
class Outline {
 public:
  explicit Outline(std::span<const glm::vec3> corners) : corners_(corners) {
    for (std::uint32_t i = 2; i < corners.size(); ++i) normal_ += spanned(0, i - 1, i);
  }

  bool convexAt(std::size_t i) const {
    const std::size_t n = corners_.size();
    return turn((i + n - 1) % n, i, (i + 1) % n) > 0;
  }

  // Only a corner that is not convex can lie in an ear.
  bool isEar(glm::uvec3 ear, std::span<const std::uint32_t> dents) const {
    if (turn(ear.x, ear.y, ear.z) <= 0) return false;
    return std::ranges::none_of(dents, [&](std::uint32_t dent) {
      // A bridge to a hole visits its two ends twice.
      const glm::vec3 p = corners_[dent];
      if (p == corners_[ear.x] || p == corners_[ear.y] || p == corners_[ear.z]) return false;
      return turn(ear.x, ear.y, dent) >= 0 && turn(ear.y, ear.z, dent) >= 0 &&
             turn(ear.z, ear.x, dent) >= 0;
    });
  }

 private:
  glm::dvec3 spanned(std::size_t a, std::size_t b, std::size_t c) const {
    const glm::dvec3 origin(corners_[a]);
    return glm::cross(glm::dvec3(corners_[b]) - origin, glm::dvec3(corners_[c]) - origin);
  }
  double turn(std::size_t a, std::size_t b, std::size_t c) const {
    return glm::dot(spanned(a, b, c), normal_);
  }

  std::span<const glm::vec3> corners_;
  glm::dvec3 normal_{0};
};

}  // namespace

void triangulate(std::span<const glm::vec3> corners, std::vector<glm::uvec3>& triangles) {
  triangles.clear();
  const auto count = static_cast<std::uint32_t>(corners.size());
  std::vector<std::uint32_t> dents;
  const Outline outline(corners);
  for (std::uint32_t i = 0; i < count && count > 3; ++i) {
    if (!outline.convexAt(i)) dents.push_back(i);
  }
  if (dents.empty()) {
    for (std::uint32_t i = 2; i < count; ++i) triangles.emplace_back(0, i - 1, i);
    return;
  }

  std::vector<std::uint32_t> next(count);
  std::iota(next.begin(), next.end(), 1U);
  next.back() = 0;
  std::uint32_t at = 0;
  std::uint32_t misses = 0;
  bool tangled = false;  // an outline that crosses itself runs out of ears
  for (std::uint32_t left = count; left > 2;) {
    const glm::uvec3 ear(at, next[at], next[next[at]]);
    tangled = tangled || misses > left;
    if (tangled || outline.isEar(ear, dents)) {
      triangles.push_back(ear);
      next[at] = ear.z;
      std::erase(dents, ear.y);
      --left;
      misses = 0;
    } else {
      ++misses;
    }
    at = next[at];
  }
}

}  // namespace pelage
