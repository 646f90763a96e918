#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace pelage {

struct Neighbour {
  std::uint32_t index = 0;
  float distance = 0;
};

// A k-d tree, for the points nearest to a place.
class PointTree {
 public:
  PointTree() = default;
  explicit PointTree(std::span<const glm::vec3> points);

  // Fills as much of `room` as there are points, nearest first, and returns that part.
  std::span<Neighbour> nearest(glm::vec3 place, std::span<Neighbour> room) const;

 private:
  struct Entry {
    glm::vec3 point;
    std::uint32_t index;
    int axis = 0;
  };
  struct Search;

  static void build(std::span<Entry> entries);
  static void visit(std::span<const Entry> entries, Search& search);

  std::vector<Entry> entries_;  // the middle of any range splits it
};

}  // namespace pelage
