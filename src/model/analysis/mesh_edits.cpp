#include "model/analysis/mesh_edits.h"

#include <numeric>
#include <unordered_map>

#include "core/vectors.h"
#include "model/analysis/shells.h"
#include "model/geometry.h"
#include "model/joint_bounds.h"
#include "model/pose.h"

namespace pelage {

namespace {

template <class T>
void pick(std::vector<T>& values, std::span<const std::uint32_t> sources) {
  if (values.empty()) return;
  std::vector<T> picked;
  picked.reserve(sources.size());
  for (const std::uint32_t source : sources) picked.push_back(values[source]);
  values = std::move(picked);
}

template <class T>
void pickRanges(std::vector<T>& items, std::vector<std::uint32_t>& start,
                std::span<const std::uint32_t> sources) {
  std::vector<T> picked;
  std::vector<std::uint32_t> pickedStart{0};
  for (const std::uint32_t source : sources) {
    picked.insert(picked.end(), items.begin() + start[source], items.begin() + start[source + 1]);
    pickedStart.push_back(static_cast<std::uint32_t>(picked.size()));
  }
  items = std::move(picked);
  start = std::move(pickedStart);
}

// Vertex v becomes a copy of the one that was at sources[v].
void pickVertices(Model& model, std::span<const std::uint32_t> sources) {
  pick(model.vertices, sources);
  pick(model.secondUvs, sources);
  pickRanges(model.influences, model.influenceStart, sources);
  pickRanges(model.morphs, model.morphStart, sources);
}

}  // namespace

void dropUnusedVertices(Model& model) {
  std::vector<std::uint32_t> place(model.vertices.size(), 0);
  for (const glm::uvec3 t : model.triangles) place[t.x] = place[t.y] = place[t.z] = 1;
  std::vector<std::uint32_t> sources;
  for (std::uint32_t v = 0; v < place.size(); ++v) {
    if (place[v] == 0) continue;
    place[v] = static_cast<std::uint32_t>(sources.size());
    sources.push_back(v);
  }
  for (glm::uvec3& t : model.triangles) t = {place[t.x], place[t.y], place[t.z]};
  pickVertices(model, sources);
  measureJointBounds(model);
}

void smoothNormalsAgain(Model& model, std::vector<glm::vec3>& rest,
                        std::vector<std::uint32_t>& weld, std::span<const std::uint32_t> groupOf) {
  std::vector<std::uint32_t> sources(model.vertices.size());
  std::iota(sources.begin(), sources.end(), 0U);
  std::vector<std::uint32_t> owner(sources.size(), Shells::kNone);  // each vertex's group
  std::unordered_map<std::uint64_t, std::uint32_t> copies;
  std::unordered_map<std::uint64_t, glm::vec3> sums;
  for (std::size_t t = 0; t < groupOf.size(); ++t) {
    const std::uint32_t group = groupOf[t];
    if (group == Shells::kNone) continue;
    const glm::uvec3 corners = model.triangles[t];
    const glm::vec3 face = unitOr(areaVector(corners, rest), glm::vec3(0));
    const glm::vec3 angles = cornerAngles(corners, rest);
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t v = corners[i];
      sums.try_emplace(pairKey(group, weld[v]), 0).first->second += face * angles[i];
      if (owner[v] == Shells::kNone) owner[v] = group;
      if (owner[v] == group) continue;
      const auto [copy, added] = copies.try_emplace(pairKey(group, v), sources.size());
      if (added) {
        sources.push_back(v);
        owner.push_back(group);
      }
      model.triangles[t][i] = copy->second;
    }
  }
  pickVertices(model, sources);
  pick(rest, sources);
  pick(weld, sources);

  const Pose pose = restPose(model);
  for (std::uint32_t v = 0; v < owner.size(); ++v) {
    if (owner[v] == Shells::kNone) continue;
    Vertex& vertex = model.vertices[v];
    const glm::vec3 smooth = unitOr(
        sums[pairKey(owner[v], weld[v])] * glm::mat3(blendJoints(model, pose, v)), vertex.normal);
    // A shading normal that was made up from the old smooth one, or faces away, is as wrong.
    if (vertex.normal == vertex.smoothNormal || glm::dot(vertex.normal, smooth) < 0) {
      vertex.normal = smooth;
    }
    vertex.smoothNormal = smooth;
  }
}

}  // namespace pelage
