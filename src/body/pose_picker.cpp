#include "body/pose_picker.h"

#include <algorithm>

#include "core/parallel.h"

namespace pelage {
namespace {

struct TriangleHit {
  float distance = std::numeric_limits<float>::infinity();
  std::uint32_t triangle = 0;
  glm::vec3 weights{0};
};

// As body/pick.comp does (Möller and Trumbore 1997).
void testTriangle(const Ray& ray, std::uint32_t triangle, const glm::mat3& corners,
                  TriangleHit& nearest) {
  constexpr float kOverlap = 1e-4f;  // so that rounding lets no ray through an edge
  const glm::vec3 edge1 = corners[1] - corners[0], edge2 = corners[2] - corners[0];
  const glm::vec3 toOrigin = ray.origin - corners[0];
  const glm::vec3 p = glm::cross(ray.direction, edge2);
  const float volume = glm::dot(edge1, p);
  if (volume == 0) return;
  const float u = glm::dot(toOrigin, p) / volume;
  if (!(u >= -kOverlap && u <= 1 + 2 * kOverlap)) return;
  const glm::vec3 q = glm::cross(toOrigin, edge1);
  const float v = glm::dot(ray.direction, q) / volume;
  const float distance = glm::dot(edge2, q) / volume;
  if (v >= -kOverlap && 1 - u - v >= -kOverlap && distance > 0 && distance < nearest.distance) {
    nearest = {distance, triangle, {1 - u - v, u, v}};
  }
}

}  // namespace

void PosePicker::setPose(const std::shared_ptr<const Model>& model, const Pose& pose,
                         const glm::mat4& stageFromModel) {
  stageFromModel_ = stageFromModel;
  if (model_.lock() == model && pose.modelFromBind == pose_.modelFromBind &&
      pose.morphWeights == pose_.morphWeights) {
    return;
  }
  positions_ = posedPositions(*model, pose);
  pose_ = pose;
  model_ = model;
}

std::optional<SurfaceHit> PosePicker::pick(const Ray& ray) const {
  constexpr std::size_t kTrianglesATask = 8192;
  const std::vector<glm::uvec3>& triangles = model_.lock()->triangles;
  // Its direction keeps its scale, so distances along it are in metres.
  const glm::dmat4 modelFromStage = glm::inverse(glm::dmat4(stageFromModel_));
  const Ray own{modelFromStage * glm::dvec4(ray.origin, 1),
                modelFromStage * glm::dvec4(ray.direction, 0)};
  std::vector<TriangleHit> hits(triangles.size() / kTrianglesATask + 1);
  const auto search = [&](std::size_t task) {
    const std::size_t end = std::min((task + 1) * kTrianglesATask, triangles.size());
    for (auto i = static_cast<std::uint32_t>(task * kTrianglesATask); i < end; ++i) {
      const glm::uvec3 t = triangles[i];
      testTriangle(own, i, {positions_[t.x], positions_[t.y], positions_[t.z]}, hits[task]);
    }
  };
  parallelFor(hits.size(), search, 1);
  const TriangleHit nearest = std::ranges::min(hits, {}, &TriangleHit::distance);
  if (std::isinf(nearest.distance)) return {};
  return SurfaceHit{nearest.triangle, nearest.weights,
                    ray.origin + nearest.distance * ray.direction};
}

glm::mat3 PosePicker::corners(std::uint32_t triangle) const {
  const glm::uvec3 t = model_.lock()->triangles.at(triangle);
  glm::mat3 onStage(0);
  for (int i = 0; i < 3; ++i) onStage[i] = stageFromModel_ * glm::vec4(positions_[t[i]], 1);
  return onStage;
}

}  // namespace pelage
