#include "model/finish.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "core/parallel.h"
#include "core/vectors.h"
#include "model/clip.h"
#include "model/geometry.h"
#include "model/joint_bounds.h"
#include "model/limits.h"
#include "model/material.h"
#include "model/orient.h"
#include "model/pose.h"
#include "model/weld.h"

namespace pelage {

namespace {

constexpr glm::vec3 kNoNormal{0};

void supplyDefaults(Model& model) {
  const std::size_t count = model.vertices.size();
  if (model.materials.empty()) model.materials.emplace_back();
  if (model.parts.empty()) {
    model.parts.push_back({.triangleCount = static_cast<std::uint32_t>(model.triangles.size())});
  }
  if (model.nodes.empty()) model.nodes.emplace_back();
  if (model.joints.empty()) model.joints.emplace_back();
  if (model.influences.empty()) {
    model.influences.resize(count);
    model.influenceStart.resize(count + 1);
    std::iota(model.influenceStart.begin(), model.influenceStart.end(), 0U);
  }
  if (model.morphs.empty()) model.morphStart.assign(count + 1, 0);
}

// The unmorphed mesh in the rest pose, where the parts meet as the artist saw them.
class RestMesh {
 public:
  explicit RestMesh(Model& model)
      : model_(model),
        pose_(restPose(model)),
        positions_(model.vertices.size()),
        normals_(model.vertices.size()),
        mirrored_(model.vertices.size()) {
    parallelFor(positions_.size(), [&](std::size_t v) {
      Vertex& vertex = model.vertices[v];
      vertex.normal = unitOr(vertex.normal, kNoNormal);
      const glm::mat4 matrix = restFromBind(v);
      positions_[v] = matrix * glm::vec4(vertex.position, 1);
      normals_[v] = transformNormal(matrix, vertex.normal, kNoNormal);
      mirrored_[v] = glm::determinant(glm::mat3(matrix)) < 0 ? 1 : 0;
    });
    checkExtent();
    weld_ = weldByPosition(positions_);
  }

  void orient() {
    const std::vector<glm::uvec3> written = model_.triangles;
    parallelFor(model_.triangles.size(), [&](std::size_t t) {
      glm::uvec3& triangle = model_.triangles[t];
      if (mirrored_[triangle.x] != 0) std::swap(triangle.y, triangle.z);
      // Normals that all point backward are better evidence than the winding.
      const glm::vec3 face = faceNormal(triangle);
      const auto opposes = [&](std::uint32_t v) { return glm::dot(face, normals_[v]) < -0.5f; };
      if (opposes(triangle.x) && opposes(triangle.y) && opposes(triangle.z)) {
        std::swap(triangle.y, triangle.z);
      }
    });
    const std::vector<bool> closed = orientClosedShells(model_.triangles, positions_, weld_);
    for (Part& part : model_.parts) {
      const auto first = closed.begin() + part.firstTriangle;
      part.closed = std::all_of(first, first + part.triangleCount, std::identity());
      std::uint32_t turned = 0;
      for (std::uint32_t t = part.firstTriangle; t < part.firstTriangle + part.triangleCount; ++t) {
        const bool reversed = written[t] != model_.triangles[t];
        if (reversed != (mirrored_[written[t].x] != 0)) ++turned;
      }
      part.insideOut = turned > part.triangleCount / 2;
    }
  }

  void smoothNormals() {
    std::vector<glm::vec3> own(positions_.size(), kNoNormal);
    std::vector<glm::vec4> welded(positions_.size(), glm::vec4(0));  // w sums the angles
    for (const glm::uvec3 triangle : model_.triangles) {
      const glm::vec3 face = faceNormal(triangle);
      if (face == kNoNormal) continue;
      const glm::vec3 angles = cornerAngles(triangle, positions_);
      for (int i = 0; i < 3; ++i) {
        own[triangle[i]] += face * angles[i];
        welded[weld_[triangle[i]]] += glm::vec4(face, 1) * angles[i];
      }
    }
    parallelFor(positions_.size(), [&](std::size_t v) {
      Vertex& vertex = model_.vertices[v];
      if (glm::dot(unitOr(own[v], kNoNormal), normals_[v]) < -0.5f) vertex.normal *= -1;
      // On a two-sided sheet the faces cancel, and each side keeps its own direction.
      const glm::vec4 sum = welded[weld_[v]];
      const bool cancels = glm::length(glm::vec3(sum)) <= 1e-3f * sum.w;
      normals_[v] = unitOr(cancels ? own[v] : glm::vec3(sum), unitOr(normals_[v], {0, 1, 0}));
      vertex.smoothNormal = normalInBind(v, normals_[v]);
    });
  }

  // After smoothNormals().
  void supplyNormals(float creaseDegrees, std::span<const std::uint32_t> smoothing) {
    std::vector<Vertex>& vertices = model_.vertices;
    std::vector<bool> missing(vertices.size());
    for (std::size_t v = 0; v < missing.size(); ++v) missing[v] = vertices[v].normal == kNoNormal;
    std::vector<std::uint32_t> nextCopy(vertices.size(), 0);
    const float crease = std::cos(glm::radians(creaseDegrees));
    if (std::ranges::find(missing, true) == missing.end()) return;
    const GroupNormals borders = normalsWhereGroupsMeet(smoothing);
    for (std::size_t t = 0; t < model_.triangles.size(); ++t) {
      glm::uvec3& triangle = model_.triangles[t];
      const std::uint32_t group = smoothing.empty() ? kCreased : smoothing[t];
      if (!missing[triangle.x] && !missing[triangle.y] && !missing[triangle.z]) continue;
      const glm::vec3 face = faceNormal(triangle);
      for (int i = 0; i < 3; ++i) {
        const std::uint32_t v = triangle[i];
        if (!missing[v] || face == kNoNormal) continue;
        glm::vec3 normal = vertices[v].smoothNormal;
        if (group == kFlat || (group == kCreased && glm::dot(face, normals_[v]) < crease)) {
          normal = normalInBind(v, face);
        } else if (const auto own = borders.find(groupKey(v, group)); own != borders.end()) {
          normal = normalInBind(v, unitOr(own->second, face));
        }
        triangle[i] = withNormal(v, normal, nextCopy);
      }
    }
    for (Vertex& vertex : vertices) {
      if (vertex.normal == kNoNormal) vertex.normal = vertex.smoothNormal;
    }
  }

 private:
  using GroupNormals = std::unordered_map<std::uint64_t, glm::vec3>;  // by groupKey()

  std::uint64_t groupKey(std::uint32_t v, std::uint32_t group) const {
    return pairKey(group, weld_[v]);
  }

  // Elsewhere, a smoothing group's normal is the smooth one.
  GroupNormals normalsWhereGroupsMeet(std::span<const std::uint32_t> smoothing) const {
    constexpr std::uint32_t kSeveral = ~0U;
    constexpr std::uint32_t kNone = kSeveral - 1;
    if (std::ranges::adjacent_find(smoothing, std::not_equal_to()) == smoothing.end()) return {};
    std::vector<std::uint32_t> groupAt(weld_.size(), kNone);
    for (std::size_t t = 0; t < smoothing.size(); ++t) {
      for (int i = 0; i < 3; ++i) {
        std::uint32_t& group = groupAt[weld_[model_.triangles[t][i]]];
        group = group == kNone || group == smoothing[t] ? smoothing[t] : kSeveral;
      }
    }
    GroupNormals normals;
    for (std::size_t t = 0; t < smoothing.size(); ++t) {
      const glm::uvec3 triangle = model_.triangles[t];
      for (int i = 0; i < 3 && smoothing[t] >= kFirstSmoothingGroup; ++i) {
        if (groupAt[weld_[triangle[i]]] != kSeveral) continue;
        normals.try_emplace(groupKey(triangle[i], smoothing[t]), kNoNormal).first->second +=
            faceNormal(triangle) * cornerAngles(triangle, positions_)[i];
      }
    }
    return normals;
  }

  // A part that is scaled to nothing at rest may be shown by a clip, and needs normals too.
  glm::mat4 restFromBind(std::size_t v) const {
    const glm::mat4 matrix = blendJoints(model_, pose_, v);
    return glm::determinant(glm::dmat3(matrix)) == 0 ? glm::mat4(1) : matrix;
  }

  glm::vec3 normalInBind(std::size_t v, glm::vec3 normal) const {
    return unitOr(normal * glm::mat3(restFromBind(v)), normal);
  }

  glm::vec3 faceNormal(glm::uvec3 triangle) const {
    const glm::vec3 a = positions_[triangle.x];
    return unitOr(glm::cross(positions_[triangle.y] - a, positions_[triangle.z] - a), kNoNormal);
  }

  // Squared areas must stay within the range of a float.
  void checkExtent() const {
    Bounds bounds;
    for (const glm::vec3 position : positions_) {
      if (!glm::all(glm::lessThanEqual(glm::abs(position), glm::vec3(1e9f)))) {
        failDamaged("has a vertex that is not a number, or is over 1e9 units from the origin");
      }
      bounds.add(position);
    }
    if (bounds.longestSide() < 1e-6f || posedBounds(model_, pose_).longestSide() < 1e-6f) {
      fail("has no size: it is less than 1e-6 units across. Scale it up and export it again.");
    }
  }

  // Vertex `v` or a copy of it that has this normal. `nextCopy` links the copies, and 0 ends them.
  std::uint32_t withNormal(std::uint32_t v, glm::vec3 normal,
                           std::vector<std::uint32_t>& nextCopy) {
    std::vector<Vertex>& vertices = model_.vertices;
    if (vertices[v].normal == kNoNormal) vertices[v].normal = normal;
    std::uint32_t candidate = v;
    for (int tries = 0; tries < 8; ++tries) {  // the tip of a cone may have thousands of copies
      if (glm::dot(vertices[candidate].normal, normal) > 0.99999f) return candidate;
      candidate = nextCopy[candidate];
      if (candidate == 0) break;
    }
    const auto copy = static_cast<std::uint32_t>(vertices.size());
    checkLimit(copy + 1, kMaxVertices, "vertices");
    vertices.push_back(vertices[v]);
    vertices.back().normal = normal;
    if (!model_.secondUvs.empty()) model_.secondUvs.push_back(model_.secondUvs[v]);
    copyRange(model_.influences, model_.influenceStart, v);
    copyRange(model_.morphs, model_.morphStart, v);
    checkLimit(model_.morphs.size(), kMaxMorphDeltas, "morph offsets");
    nextCopy.push_back(nextCopy[v]);
    nextCopy[v] = copy;
    return copy;
  }

  template <class T>
  static void copyRange(std::vector<T>& items, std::vector<std::uint32_t>& start, std::uint32_t v) {
    for (std::uint32_t i = start[v]; i < start[v + 1]; ++i) items.push_back(items[i]);
    start.push_back(static_cast<std::uint32_t>(items.size()));
  }

  Model& model_;
  Pose pose_;
  std::vector<glm::vec3> positions_;
  std::vector<glm::vec3> normals_;  // the file's, and from smoothNormals() on the smooth ones
  std::vector<std::uint8_t> mirrored_;
  std::vector<std::uint32_t> weld_;
};

// Orders the triangles of each large part for the GPU's vertex cache.
void optimiseVertexCache(Model& model) {
  constexpr std::uint32_t kFewestToMatter = 1000;
  constexpr unsigned kCacheSize = 16;
  for (const Part& part : model.parts) {
    if (part.triangleCount < kFewestToMatter) continue;
    const std::span indices(&model.triangles[part.firstTriangle].x,
                            std::size_t{3} * part.triangleCount);
    // The work grows with the range of the indices, so they count from the part's own first.
    const auto range = std::ranges::minmax(indices);
    for (std::uint32_t& index : indices) index -= range.min;
    meshopt_optimizeVertexCacheFifo(indices.data(), indices.data(), indices.size(),
                                    range.max - range.min + 1, kCacheSize);
    for (std::uint32_t& index : indices) index += range.min;
  }
}

}  // namespace

Model finishModel(Model model, float creaseDegrees, std::span<const std::uint32_t> smoothing) {
  if (model.triangles.empty()) {
    fail("has no triangles, so there is no surface to grow fur on. Export it with faces.");
  }
  supplyDefaults(model);
  findGrownScales(model);
  RestMesh mesh(model);
  mesh.orient();
  mesh.smoothNormals();
  mesh.supplyNormals(creaseDegrees, smoothing);
  measureJointBounds(model);
  findClearParts(model);
  optimiseVertexCache(model);
  return model;
}

}  // namespace pelage
