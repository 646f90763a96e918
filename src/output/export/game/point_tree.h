#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace pelage {

// A k-d tree, for the nearest of some points.
class PointTree {
 public:
  explicit PointTree(std::span<const glm::vec3> points);  // at least one

  std::uint32_t nearest(glm::vec3 to) const;

 private:
  // The middle entry of a range divides it.
  struct Entry {
    glm::vec3 point;
    std::uint32_t index = 0;
    int axis = 0;
  };
  struct Found {
    float squaredDistance;
    std::uint32_t index;
  };

  static void divide(std::span<Entry> range);
  static void search(std::span<const Entry> range, glm::vec3 to, Found& found);

  std::vector<Entry> entries_;
};

}  // namespace pelage
