#include <algorithm>

#include "model/analysis/guesses.h"
#include "model/clip.h"
#include "model/geometry.h"

namespace pelage {

namespace {

// In longest sides of the body. A ball at a dog's feet, or a halo, is far nearer.
constexpr float kStrayGap = 2;
constexpr float kSpikeGap = 10;  // more than any tusk or needle
constexpr std::size_t kMostSpikes = 8;

// The box of the body's vertices, less the few outermost on each side.
Bounds trimmedBounds(const Shells& shells, std::span<const glm::vec3> positions) {
  std::vector<glm::vec3> places;
  for (std::uint32_t v = 0; v < positions.size(); ++v) {
    if (shells.weld[v] == v && shells.ofVertex[v] != Shells::kNone) places.push_back(positions[v]);
  }
  const std::size_t trim = std::min(kMostSpikes, places.size() / 8);
  std::vector<glm::vec3> ends(trim + 1);
  Bounds bounds;
  for (int axis = 0; axis < 3 && !places.empty(); ++axis) {
    const auto along = [axis](glm::vec3 place) { return place[axis]; };
    std::ranges::partial_sort_copy(places, ends, std::less(), along, along);
    bounds.min[axis] = ends.back()[axis];
    std::ranges::partial_sort_copy(places, ends, std::greater(), along, along);
    bounds.max[axis] = ends.back()[axis];
  }
  return bounds;
}

// The triangles that join the body to a lone vertex far outside it.
TriangleMask findSpikes(const BodyView& body, std::span<const glm::vec3> positions) {
  const Bounds trimmed = trimmedBounds(body.shells, positions);
  if (trimmed.empty() || trimmed.longestSide() == 0) return {};
  const Bounds near = trimmed.grown(kSpikeGap * trimmed.longestSide());
  const auto isFar = [&](glm::vec3 p) { return glm::clamp(p, near.min, near.max) != p; };
  if (std::ranges::none_of(positions, isFar)) return {};
  TriangleMask spikes(body.model.triangles.size());
  for (std::size_t t = 0; t < spikes.size(); ++t) {
    int outside = 0;
    for (int i = 0; i < 3; ++i) outside += isFar(positions[body.model.triangles[t][i]]) ? 1 : 0;
    spikes[t] = outside == 1 && body.shells.ofTriangle[t] != Shells::kNone;
  }
  return spikes;
}

// Empty if there are none in this pose.
TriangleMask straysIn(const BodyView& body, std::span<const glm::vec3> positions) {
  const Shells& shells = body.shells;
  TriangleMask strays = findSpikes(body, positions);
  if (shells.list.size() > 1) {
    std::vector<ShellBox> boxes(shells.list.size());
    for (std::size_t t = 0; t < shells.ofTriangle.size(); ++t) {
      if (shells.ofTriangle[t] == Shells::kNone || (!strays.empty() && strays[t])) continue;
      ShellBox& box = boxes[shells.ofTriangle[t]];
      const glm::uvec3 corners = body.model.triangles[t];
      box.bounds.add(triangleBounds(corners, positions));
      box.area += glm::length(areaVector(corners, body.rest));
    }
    std::vector<bool> apart = withBulk(boxes, kStrayGap);
    apart.flip();
    const TriangleMask specks = shells.trianglesOf(apart);
    strays.resize(std::max(strays.size(), specks.size()));
    for (std::size_t t = 0; t < specks.size(); ++t) strays[t] = strays[t] || specks[t];
  }
  return std::ranges::any_of(strays, std::identity()) ? strays : TriangleMask();
}

}  // namespace

TriangleMask findStrays(const BodyView& body) {
  constexpr std::size_t kPoses = 16;
  const Model& model = body.model;
  if (model.clips.empty()) return straysIn(body, body.rest);
  TriangleMask always;
  for (std::size_t i = 0; i < std::max(kPoses, 2 * model.clips.size()); ++i) {
    const TriangleMask now = straysIn(body, posedPositions(model, poseAmongClips(model, i)));
    if (now.empty()) return {};
    if (always.empty()) always = now;
    for (std::size_t t = 0; t < now.size(); ++t) always[t] = always[t] && now[t];
  }
  return always;
}

}  // namespace pelage
