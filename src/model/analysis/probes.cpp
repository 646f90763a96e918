#include "model/analysis/probes.h"

#include <algorithm>
#include <array>
#include <map>

namespace pelage {

namespace {

constexpr std::size_t kEvenProbes = 384;
constexpr std::size_t kMostGroups = 1024;  // shells or joints; with more, the even sample must do
constexpr std::size_t kAnchors = 32;
// A shell this many of the bulk's longest sides away from it, such as a thrown ball, does not
// count.
constexpr float kApartGap = 0.75f;
// Nor does one that is this much smaller, against its rest size, than the least shrunken shell.
constexpr double kCollapsed = 0.02;

// Toward the faces of a cube, and then its edges and corners.
constexpr std::array<glm::vec3, 13> kAxes{{{1, 0, 0},
                                           {0, 1, 0},
                                           {0, 0, 1},
                                           {1, 1, 0},
                                           {1, -1, 0},
                                           {1, 0, 1},
                                           {1, 0, -1},
                                           {0, 1, 1},
                                           {0, 1, -1},
                                           {1, 1, 1},
                                           {1, 1, -1},
                                           {1, -1, 1},
                                           {1, -1, -1}}};

// Marks the outermost vertices of each group, both ways along the first `axes` of kAxes.
template <class GroupOf>
void markExtremes(std::span<const glm::vec3> rest, const Shells& shells, std::size_t groups,
                  std::size_t axes, const GroupOf& groupOf, std::vector<bool>& marked) {
  if (groups > kMostGroups) return;
  struct Extreme {
    float along = std::numeric_limits<float>::lowest();
    std::uint32_t vertex = Shells::kNone;
  };
  std::vector<Extreme> extremes(groups * axes * 2);
  for (std::uint32_t v = 0; v < rest.size(); ++v) {
    if (shells.ofVertex[v] == Shells::kNone) continue;
    Extreme* pair = &extremes[groupOf(v) * axes * 2];
    for (std::size_t axis = 0; axis < axes; ++axis, pair += 2) {
      const float along = glm::dot(rest[v], kAxes[axis]);
      if (along > pair[0].along) pair[0] = {along, v};
      if (-along > pair[1].along) pair[1] = {-along, v};
    }
  }
  for (const Extreme& extreme : extremes) {
    if (extreme.vertex != Shells::kNone) marked[extreme.vertex] = true;
  }
}

std::uint32_t strongestJoint(const Model& model, std::uint32_t v) {
  const auto first = model.influences.begin();
  return std::ranges::max_element(first + model.influenceStart[v],
                                  first + model.influenceStart[v + 1], {}, &Influence::weight)
      ->joint;
}

}  // namespace

Probes::Probes(const Model& model, const Shells& shells) : model_(model), shells_(shells) {
  const std::vector<glm::vec3> rest = posedPositions(model, restPose(model));
  std::vector<bool> wanted(rest.size());
  for (std::size_t v = 0; v < rest.size(); v += rest.size() / kEvenProbes + 1) wanted[v] = true;
  markExtremes(
      rest, shells, shells.list.size(), 3, [&](std::uint32_t v) { return shells.ofVertex[v]; },
      wanted);
  if (!model.clips.empty()) {
    markExtremes(
        rest, shells, model.joints.size(), kAxes.size(),
        [&](std::uint32_t v) { return strongestJoint(model, v); }, wanted);
  }

  std::map<std::uint32_t, std::uint32_t> groupOfShell;
  for (std::size_t t = 0; t < model.triangles.size(); ++t) {
    const std::uint32_t shell = shells.ofTriangle[t];
    for (int i = 0; i < 3 && shell != Shells::kNone; ++i) {
      const std::uint32_t from = model.triangles[t][i];
      if (!wanted[from]) continue;
      wanted[from] = false;
      const auto [entry, added] = groupOfShell.try_emplace(shell, groups_.size());
      if (added) groups_.push_back({shell});
      const std::uint32_t to = model.triangles[t][(i + 1) % 3];
      probes_.push_back({from, to, entry->second});
      groups_[entry->second].restLength += glm::distance(rest[from], rest[to]);
    }
  }
}

Probes::Reading Probes::read(const Pose& pose) const {
  std::vector<glm::vec3> points(probes_.size());
  std::vector<ShellBox> boxes(groups_.size());
  std::vector<double> scales(groups_.size());
  for (std::size_t i = 0; i < probes_.size(); ++i) {
    const auto [from, to, group] = probes_[i];
    points[i] = posedPosition(model_, pose, from);
    boxes[group].bounds.add(points[i]);
    if (groups_[group].restLength == 0) continue;
    scales[group] +=
        glm::distance(points[i], posedPosition(model_, pose, to)) / groups_[group].restLength;
  }
  double largest = 0;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    boxes[i].area = shells_.list[groups_[i].shell].area * scales[i] * scales[i];
    largest = std::max(largest, scales[i]);
  }

  Reading reading;
  std::vector<bool> counts = withBulk(boxes, kApartGap);
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (scales[i] < kCollapsed * largest) counts[i] = false;
  }
  if (std::ranges::none_of(counts, std::identity())) counts.flip();
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (counts[i]) {
      reading.span += boxes[i].area;
    } else {
      reading.shellsLeftOut.push_back(groups_[i].shell);
    }
  }
  reading.span = std::sqrt(reading.span);
  for (std::size_t i = 0; i < probes_.size(); ++i) {
    if (counts[probes_[i].group]) reading.points.push_back(points[i]);
  }
  return reading;
}

std::vector<std::uint32_t> Probes::anchors() const {
  const auto largest = std::ranges::max_element(
      groups_, {}, [&](const Group& group) { return shells_.list[group.shell].area; });
  std::vector<std::uint32_t> all;
  for (const Probe& probe : probes_) {
    if (probe.group == largest - groups_.begin()) all.push_back(probe.from);
  }
  std::vector<std::uint32_t> some;
  for (std::size_t i = 0; i < all.size(); i += all.size() / kAnchors + 1) some.push_back(all[i]);
  return some;
}

}  // namespace pelage
