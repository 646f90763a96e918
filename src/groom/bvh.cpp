#include "groom/bvh.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "core/parallel.h"
#include "groom/hilbert.h"
#include "model/geometry.h"

namespace pelage {

namespace {

constexpr std::size_t kLeafSize = 4;

// Möller and Trumbore 1997. In doubles, so that a ray seldom slips between two triangles.
std::optional<RayHit> intersect(glm::dvec3 origin, glm::dvec3 direction, glm::dvec3 a, glm::dvec3 b,
                                glm::dvec3 c) {
  const glm::dvec3 across = glm::cross(direction, c - a);
  const double determinant = glm::dot(b - a, across);
  if (determinant == 0) return {};
  const double u = glm::dot(origin - a, across) / determinant;
  if (u < 0 || u > 1) return {};
  const glm::dvec3 side = glm::cross(origin - a, b - a);
  const double v = glm::dot(direction, side) / determinant;
  const double distance = glm::dot(c - a, side) / determinant;
  if (v < 0 || u + v > 1 || distance <= 0) return {};
  return RayHit{0, glm::vec2(u, v), static_cast<float>(distance), determinant < 0};
}

// Within the triangle if the foot of the perpendicular is, and otherwise on one of its edges.
RayHit nearestOnTriangle(glm::dvec3 place, glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
  const glm::dmat2x3 edges(b - a, c - a);
  const auto at = [&](glm::dvec2 weights) {
    return RayHit{0, weights, static_cast<float>(glm::distance(a + edges * weights, place))};
  };
  const glm::dvec3 normal = glm::cross(edges[0], edges[1]);
  const glm::dvec2 foot = glm::dvec2(glm::dot(glm::cross(place - a, edges[1]), normal),
                                     glm::dot(glm::cross(edges[0], place - a), normal)) /
                          glm::dot(normal, normal);
  if (foot.x >= 0 && foot.y >= 0 && foot.x + foot.y <= 1) return at(foot);
  const auto along = [&](glm::dvec3 from, glm::dvec3 to) {
    const double squared = glm::dot(to - from, to - from);
    return squared > 0 ? std::clamp(glm::dot(place - from, to - from) / squared, 0.0, 1.0) : 0.0;
  };
  const double far = along(b, c);
  return std::min({at({along(a, b), 0}), at({0, along(a, c)}), at({1 - far, far})},
                  [](const RayHit& x, const RayHit& y) { return x.distance < y.distance; });
}

bool crosses(const Bounds& box, glm::vec3 origin, glm::vec3 perDirection) {
  const glm::vec3 toMin = (box.min - origin) * perDirection;
  const glm::vec3 toMax = (box.max - origin) * perDirection;
  const glm::vec3 enter = glm::min(toMin, toMax);
  const glm::vec3 leave = glm::max(toMin, toMax);
  return std::max(std::max(enter.x, enter.y), std::max(enter.z, 0.f)) <=
         std::min(std::min(leave.x, leave.y), leave.z);
}

}  // namespace

Bvh::Bvh(std::span<const glm::uvec3> triangles, std::span<const glm::vec3> positions,
         std::vector<Member> members)
    : triangles_(triangles),
      positions_(positions),
      members_(members.size()),
      firstLeaf_(std::bit_ceil((members.size() + kLeafSize - 1) / kLeafSize)) {
  std::vector<glm::vec3> centres(members.size());
  parallelFor(members.size(), [&](std::size_t i) {
    const glm::uvec3 t = triangles[members[i].triangle];
    centres[i] = (positions[t.x] + positions[t.y] + positions[t.z]) / 3.f;
  });
  const std::vector<std::uint32_t> order = hilbertOrder(centres);
  nodes_.resize(2 * firstLeaf_);
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Member& member = members_[i] = members[order[i]];
    Node& leaf = nodes_[firstLeaf_ + i / kLeafSize];
    leaf.tag = i % kLeafSize == 0 || leaf.tag == member.tag ? member.tag : kNoTag;
    leaf.bounds.add(triangleBounds(triangles[member.triangle], positions));
  }
  for (std::size_t n = firstLeaf_ - 1; n > 0; --n) {
    const Node& right = nodes_[2 * n + 1];
    nodes_[n] = nodes_[2 * n];
    if (right.bounds.empty()) continue;
    nodes_[n].bounds.add(right.bounds);
    if (nodes_[n].tag != right.tag) nodes_[n].tag = kNoTag;
  }
}

RayHit Bvh::nearest(glm::vec3 place) const {
  const auto gapTo = [&](std::size_t n) {
    const Bounds& box = nodes_[n].bounds;
    return box.empty() ? std::numeric_limits<float>::infinity()
                       : glm::distance(place, glm::clamp(place, box.min, box.max));
  };
  RayHit best{members_[0].triangle, {0, 0}, std::numeric_limits<float>::infinity()};
  std::array<std::size_t, 64> pending{1};
  for (std::size_t count = 1; count > 0;) {
    const std::size_t n = pending[--count];
    if (gapTo(n) >= best.distance) continue;
    if (n < firstLeaf_) {
      const std::size_t nearer = gapTo(2 * n) < gapTo(2 * n + 1) ? 0 : 1;
      pending[count++] = 2 * n + 1 - nearer;
      pending[count++] = 2 * n + nearer;
      continue;
    }
    const std::size_t first = (n - firstLeaf_) * kLeafSize;
    for (std::size_t i = first; i < std::min(first + kLeafSize, members_.size()); ++i) {
      const glm::uvec3 t = triangles_[members_[i].triangle];
      const RayHit hit =
          nearestOnTriangle(place, positions_[t.x], positions_[t.y], positions_[t.z]);
      if (hit.distance < best.distance) best = {members_[i].triangle, hit.weights, hit.distance};
    }
  }
  return best;
}

void Bvh::cast(glm::vec3 origin, glm::vec3 direction, std::uint32_t skipped,
               std::vector<RayHit>& hits) const {
  constexpr float kTiny = 1e-20f;  // in place of 0, whose inverse would make a NaN
  const glm::vec3 perDirection =
      1.f / glm::mix(direction, glm::vec3(kTiny), glm::equal(direction, glm::vec3(0)));
  std::array<std::size_t, 64> pending{1};
  for (std::size_t count = empty() ? 0 : 1; count > 0;) {
    const std::size_t n = pending[--count];
    const Node& node = nodes_[n];
    if (node.tag == skipped || node.bounds.empty() || !crosses(node.bounds, origin, perDirection)) {
      continue;
    }
    if (n < firstLeaf_) {
      pending[count++] = 2 * n;
      pending[count++] = 2 * n + 1;
      continue;
    }
    const std::size_t first = (n - firstLeaf_) * kLeafSize;
    for (std::size_t i = first; i < std::min(first + kLeafSize, members_.size()); ++i) {
      if (members_[i].tag == skipped) continue;
      const glm::uvec3 t = triangles_[members_[i].triangle];
      if (auto hit =
              intersect(origin, direction, positions_[t.x], positions_[t.y], positions_[t.z])) {
        hit->triangle = members_[i].triangle;
        hits.push_back(*hit);
      }
    }
  }
}

}  // namespace pelage
