#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bounds.h"

namespace pelage {

struct RayHit {
  std::uint32_t triangle = 0;
  glm::vec2 weights{0};  // of its second and third corners
  float distance = 0;
  bool fromBehind = false;
};

// A bounding volume hierarchy over some of a mesh's triangles. It is a complete binary tree over
// their order along a Hilbert curve, which is quick to build (after Lauterbach et al. 2009).
class Bvh {
 public:
  static constexpr std::uint32_t kNoTag = ~0U;

  struct Member {
    std::uint32_t triangle = 0;
    std::uint32_t tag = kNoTag;  // a ray can pass over all the members with one tag at little cost
  };

  Bvh() = default;
  // The mesh must outlive this.
  Bvh(std::span<const glm::uvec3> triangles, std::span<const glm::vec3> positions,
      std::vector<Member> members);

  bool empty() const { return members_.empty(); }

  // Appends every hit along the ray, in no order, but for the members tagged `skipped`.
  void cast(glm::vec3 origin, glm::vec3 direction, std::uint32_t skipped,
            std::vector<RayHit>& hits) const;

  // The point of any member that is nearest to `place`. There must be one.
  RayHit nearest(glm::vec3 place) const;

 private:
  struct Node {
    Bounds bounds;
    std::uint32_t tag = kNoTag;  // if all below it have the same
  };

  std::span<const glm::uvec3> triangles_;
  std::span<const glm::vec3> positions_;
  std::vector<Member> members_;
  std::vector<Node> nodes_;  // the root is 1, and the children of n are 2n and 2n + 1
  std::size_t firstLeaf_ = 0;
};

}  // namespace pelage
