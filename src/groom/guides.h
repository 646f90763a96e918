#pragma once

#include "groom/groom.h"
#include "groom/point_tree.h"

namespace pelage {

// Long hair is simulated as guides, each modelled on one of its strands.
inline constexpr std::uint32_t kMostGuides = 8192;

// The first ids below `strands` that grow, and so an even sample: all of a few, and a share of
// many.
std::vector<std::uint32_t> chooseGuides(const Groom& groom, std::uint32_t strands);

// Finds the guides that a strand follows: those that grow near it and lie most like it.
class GuideFinder {
 public:
  struct Blend {
    std::array<std::uint32_t, 3> guides{};  // indices into `ids`
    glm::vec3 weights{1, 0, 0};             // in falling order
  };

  // `groom` must outlive this, and there must be a guide.
  GuideFinder(const Groom& groom, std::span<const std::uint32_t> ids);

  Blend leadOf(std::uint32_t id) const;
  const Bounds& roots() const { return bounds_; }  // of the guides, in the rest pose

 private:
  // What strands are compared by.
  struct Signature {
    glm::vec3 root{0}, normal{0};
    std::array<glm::vec3, 3> points{};  // of a curve, from its root
  };
  Signature signatureOf(std::uint32_t id) const;

  const Groom& groom_;
  std::vector<std::uint32_t> ids_;
  std::vector<Signature> signatures_;
  PointTree tree_;
  Bounds bounds_;
};

}  // namespace pelage
