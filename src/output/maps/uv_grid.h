#pragma once

#include <vector>

#include "groom/root.h"
#include "model/model.h"

namespace pelage {

// The place on a model that each texel of a square map lies on, top row first. Round each island
// is a margin that repeats its edge, so that filtering does not reach what lies between.
class UvGrid {
 public:
  // Where UVs overlap, the `favoured` parts lie on top, and of those the largest. Throws if they
  // overlap far too much.
  UvGrid(const Model& model, int side, const std::vector<bool>& favoured);

  // Only the triangle and the weights of its corners are filled in. Null between islands.
  const Root* at(glm::ivec2 texel) const {
    const Root& place = places_[indexOf(texel)];
    return place.triangle == kNowhere ? nullptr : &place;
  }
  std::size_t indexOf(glm::ivec2 texel) const {
    return static_cast<std::size_t>(texel.y) * side_ + texel.x;
  }

 private:
  static constexpr std::uint32_t kNowhere = ~0U;

  void fill(std::uint32_t triangle, const glm::mat3x2& uvs);
  void spread();

  int side_;
  std::vector<Root> places_;
};

}  // namespace pelage
