#pragma once

#include <vector>

#include "core/bounds.h"

namespace pelage {

// Values at the nodes of a cubic grid over a box. Outside the box, those at its faces go on.
template <class T>
class Lattice {
 public:
  Lattice() = default;
  Lattice(const Bounds& bounds, float spacing, T value)
      : origin_(bounds.min),
        spacing_(spacing),
        size_(glm::ivec3(bounds.size() / spacing) + 2),
        values_(static_cast<std::size_t>(size_.x) * size_.y * size_.z, value) {}

  bool empty() const { return values_.empty(); }
  std::vector<T>& values() { return values_; }

  T& nearest(glm::vec3 point) { return values_[indexOf(glm::ivec3(inSteps(point) + 0.5f))]; }

  // Calls visit(value, squared distance) for at least the nodes within `radius` of `point`.
  template <class Visit>
  void around(glm::vec3 point, float radius, const Visit& visit) {
    const glm::ivec3 first(inSteps(point - radius));
    const glm::ivec3 last(inSteps(point + radius) + 0.5f);
    for (int z = first.z; z <= last.z; ++z) {
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
          const glm::vec3 offset = origin_ - point + glm::vec3(x, y, z) * spacing_;
          visit(values_[indexOf({x, y, z})], glm::dot(offset, offset));
        }
      }
    }
  }

  // Trilinear.
  T at(glm::vec3 point) const {
    const glm::vec3 steps = inSteps(point);
    const glm::ivec3 low = glm::min(glm::ivec3(steps), size_ - 2);
    const glm::vec3 share = steps - glm::vec3(low);
    const auto between = [](T a, T b, float t) { return a + (b - a) * t; };
    const auto row = [&](int y, int z) {
      const std::size_t index = indexOf(low + glm::ivec3(0, y, z));
      return between(values_[index], values_[index + 1], share.x);
    };
    return between(between(row(0, 0), row(1, 0), share.y), between(row(0, 1), row(1, 1), share.y),
                   share.z);
  }

 private:
  glm::vec3 inSteps(glm::vec3 point) const {
    return glm::clamp((point - origin_) / spacing_, glm::vec3(0), glm::vec3(size_ - 1));
  }
  std::size_t indexOf(glm::ivec3 node) const {
    return (static_cast<std::size_t>(node.z) * size_.y + node.y) * size_.x + node.x;
  }

  glm::vec3 origin_{0};
  float spacing_ = 1;
  glm::ivec3 size_{0};
  std::vector<T> values_;
};

}  // namespace pelage
