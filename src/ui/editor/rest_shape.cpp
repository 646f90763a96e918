#include "ui/editor/rest_shape.h"

#include "core/vectors.h"

namespace pelage {
namespace {

// Orthonormal, with X along the first edge and Z across the triangle.
glm::mat3 triangleAxes(const glm::mat3& corners) {
  const glm::vec3 x = unitOr(corners[1] - corners[0], {1, 0, 0});
  const glm::vec3 z = unitOr(glm::cross(x, corners[2] - corners[0]), {0, 0, 1});
  return {x, glm::cross(z, x), z};
}

}  // namespace

RestShape::RestShape(std::shared_ptr<const Model> model)
    : model_(std::move(model)),
      mesh_(poseMesh(*model_, restPose(*model_))),
      middle_(boundsOf(mesh_.positions).centre()) {}

glm::vec3 RestShape::blend(const std::vector<glm::vec3>& values, const SurfaceHit& hit) const {
  const glm::uvec3 corners = model_->triangles[hit.triangle];
  return glm::mat3(values[corners.x], values[corners.y], values[corners.z]) * hit.weights;
}

glm::vec3 RestShape::normal(const SurfaceHit& hit) const {
  return unitOr(blend(mesh_.smoothNormals, hit), glm::vec3(0));
}

glm::mat3 RestShape::stageFromRest(std::uint32_t triangle, const glm::mat3& posed,
                                   bool mirrored) const {
  const glm::uvec3 t = model_->triangles[triangle];
  const glm::mat3 rest(mesh_.positions[t.x], mesh_.positions[t.y], mesh_.positions[t.z]);
  glm::mat3 axes = triangleAxes(posed);
  if (mirrored) axes[2] = -axes[2];
  return axes * glm::transpose(triangleAxes(rest));
}

std::vector<Dab> RestShape::withSymmetry(Dab dab, Mirror mirror) const {
  if (mirror == Mirror::Off) return {dab};
  const int axis = static_cast<int>(mirror) - 1;
  const float fromPlane = dab.centre[axis] - middle_[axis];
  // Lengthening builds up, so where the two overlap each does less.
  if (dab.brush == Brush::Lengthen || dab.brush == Brush::Shorten) {
    dab.strength /= 1 + std::max(1 - std::abs(fromPlane) / dab.radius, 0.f);
  }
  Dab twin = dab;
  twin.centre[axis] = 2 * middle_[axis] - dab.centre[axis];
  twin.normal[axis] = -dab.normal[axis];
  twin.direction[axis] = -dab.direction[axis];
  return {dab, twin};
}

std::optional<SurfaceHit> RestShape::skinUnder(const Dab& dab) {
  constexpr std::uint32_t kTag = 0;
  if (bvh_.empty()) {
    std::vector<Bvh::Member> all(model_->triangles.size());
    for (std::uint32_t i = 0; i < all.size(); ++i) all[i] = {i, kTag};
    bvh_ = Bvh(model_->triangles, mesh_.positions, std::move(all));
  }
  std::vector<RayHit> hits;
  bvh_.cast(dab.centre + dab.radius * dab.normal, -dab.normal, kTag + 1, hits);
  const auto away = [&](const RayHit& hit) { return std::abs(hit.distance - dab.radius); };
  const auto nearest = std::ranges::min_element(hits, {}, away);
  if (nearest == hits.end() || away(*nearest) > dab.radius) return {};
  const glm::vec2 weights = nearest->weights;
  return SurfaceHit{nearest->triangle, {1 - weights.x - weights.y, weights.x, weights.y}};
}

}  // namespace pelage
