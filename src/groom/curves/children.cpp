#include "groom/curves/children.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>

#include "core/hash.h"
#include "core/parallel.h"
#include "core/vectors.h"

namespace pelage {
namespace {

constexpr std::size_t kRing = 6;  // neighbours, whose mean distance is about the spacing

// One curve, and those round it.
class ChildScatter {
 public:
  ChildScatter(const Parents& parents, std::uint32_t parent)
      : parents_(parents), parent_(parent), root_(parents.curves.curve(parent)[0]) {
    std::array<Neighbour, 2 * kRing> room;
    for (const Neighbour& near : parents.roots.nearest(root_, room)) {
      if (near.index == parent || near.distance == 0) continue;
      neighbours_.push_back(
          {near.index, parents.curves.curve(near.index)[0], liesAlike(near.index)});
    }
    const glm::vec3 normal = planeNormal();
    plane_[0] = anyPerpendicular(normal);
    plane_[1] = glm::cross(normal, plane_[0]);
  }

  CurveStrand child(std::uint64_t random) const {
    const CurveStrand& parent = parents_.curves.strands()[parent_];
    const glm::vec3 place = placeInCell(random);
    CurveStrand child = parent;
    child.offset += place - root_;
    if (!parents_.skin.empty()) {
      const RayHit hit = parents_.skin.nearest(place - parent.offset);
      child.skinPoint = {hit.triangle, hit.weights};
      child.offset = parent.offset;
    }
    // By inverse distance, with the two nearest that lie as its parent does.
    child.weights = {1, 0, 0};
    for (const NearCurve& other : neighbours_) {
      const float weight = glm::distance(place, root_) / glm::distance(place, other.root);
      const int weaker = child.weights[1] < child.weights[2] ? 1 : 2;
      if (!other.alike || !(weight > child.weights[weaker])) continue;
      child.weights[weaker] = std::min(weight, 1.f);
      child.curves[weaker] = other.curve;
    }
    child.weights /= child.weights.x + child.weights.y + child.weights.z;
    return child;
  }

 private:
  struct NearCurve {
    std::uint32_t curve;
    glm::vec3 root;
    bool alike;
  };

  bool liesAlike(std::uint32_t other) const {
    constexpr float kLeastCosine = 0.7f;  // 45 degrees between chords from their roots
    constexpr float kMostLonger = 2.5f;   // times
    const BoundCurves& curves = parents_.curves;
    const auto [shorter, longer] = std::minmax({curves.length(parent_), curves.length(other)});
    if (parents_.groups[other] != parents_.groups[parent_] || longer > kMostLonger * shorter)
      return false;
    const std::size_t last = curves.points() - 1;
    return std::ranges::all_of(
        std::array{(last + 3) / 4, (last + 1) / 2, last}, [&](std::size_t p) {
          const auto chord = [&](std::uint32_t c) {
            return unitOr(curves.curve(c)[p] - curves.curve(c)[0], glm::vec3(0));
          };
          return glm::dot(chord(parent_), chord(other)) > kLeastCosine;
        });
  }

  // The skin's. With no body, that of the plane in which the roots lie.
  glm::vec3 planeNormal() const {
    const glm::vec3 own =
        parents_.surface.frame(parents_.curves.strands()[parent_].skinPoint).normal;
    if (!parents_.skin.empty() || neighbours_.empty()) return own;
    constexpr float kLeastSine = 0.5f;
    const glm::vec3 first = unitOr(neighbours_[0].root - root_, glm::vec3(0));
    for (const NearCurve& other : neighbours_) {
      const glm::vec3 across = glm::cross(first, unitOr(other.root - root_, glm::vec3(0)));
      if (glm::length(across) > kLeastSine) return glm::normalize(across);
    }
    return own;
  }

  // By rejection from a disc, which narrows until one is accepted.
  glm::vec3 placeInCell(std::uint64_t random) const {
    constexpr float kDisc = 0.75f;     // spacings: it reaches the corners of a square cell
    constexpr float kPartingRoom = 2;  // a child is this many times nearer its own side
    constexpr float kNarrowing = 0.95f;
    constexpr int kTries = 64;
    float radius = kDisc * parents_.spacings[parent_];
    for (int i = 0; i < kTries; ++i, radius *= kNarrowing, random = mixBits(random + 1)) {
      const float angle = glm::two_pi<float>() * unitFromBits(random);
      const float away = radius * std::sqrt(unitFromBits(random >> 21U));
      const glm::vec3 place = root_ + plane_ * (away * glm::vec2(std::cos(angle), std::sin(angle)));
      const bool own = std::ranges::all_of(neighbours_, [&](const NearCurve& other) {
        return glm::distance(place, other.root) > away * (other.alike ? 1 : kPartingRoom);
      });
      if (own) return place;
    }
    return root_;
  }

  const Parents& parents_;
  std::uint32_t parent_;
  glm::vec3 root_;
  std::vector<NearCurve> neighbours_;
  glm::mat2x3 plane_{};
};

}  // namespace

std::vector<float> rootSpacings(const BoundCurves& curves, const PointTree& roots) {
  constexpr float kAlone = 0.05f;     // of its length, for a curve with no other root near
  constexpr float kMostOfMedian = 3;  // so that a stray curve claims no more skin than others
  std::vector<float> spacings(curves.curveCount());
  const auto measure = [&](std::size_t c) {
    std::array<Neighbour, kRing + 1> room;
    const std::span<const Neighbour> near = roots.nearest(curves.curve(c)[0], room);
    for (const Neighbour& other : near.subspan(1))
      spacings[c] += other.distance / static_cast<float>(near.size() - 1);
    if (spacings[c] == 0) spacings[c] = std::max(kAlone * curves.length(c), 1e-12f);
  };
  parallelFor(spacings.size(), measure, 256);
  std::vector<float> sorted = spacings;
  const auto median = sorted.begin() + static_cast<std::ptrdiff_t>(sorted.size() / 2);
  std::ranges::nth_element(sorted, median);
  for (float& spacing : spacings) spacing = std::min(spacing, kMostOfMedian * *median);
  return spacings;
}

std::vector<CurveStrand> makeChildren(const Parents& parents, const GroomSettings& settings) {
  const auto each = static_cast<std::size_t>(settings.children);
  std::vector<CurveStrand> children(parents.curves.curveCount() * each);
  const auto scatterChildren = [&](std::size_t parent) {
    const ChildScatter scatter(parents, parent);
    for (std::size_t i = 0; i < each; ++i)
      children[parent * each + i] = scatter.child(mixBits(hashPair(parent, i) + settings.seed));
  };
  if (each > 0) parallelFor(parents.curves.curveCount(), scatterChildren, 16);
  return children;
}

}  // namespace pelage
