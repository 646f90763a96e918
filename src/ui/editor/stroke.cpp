#include "ui/editor/stroke.h"

#include <utility>

#include "ui/editor/pointer.h"
#include "ui/editor/viewpoint.h"

namespace pelage {
namespace {

glm::vec3 blendCorners(const std::vector<glm::vec3>& values, glm::uvec3 corners,
                       glm::vec3 weights) {
  return glm::mat3(values[corners.x], values[corners.y], values[corners.z]) * weights;
}

Dab mirrored(Dab dab, int axis, glm::vec3 middle) {
  dab.centre[axis] = 2 * middle[axis] - dab.centre[axis];
  dab.normal[axis] = -dab.normal[axis];
  dab.direction[axis] = -dab.direction[axis];
  return dab;
}

}  // namespace

const Stroke::RestShape& Stroke::restShape(const Stage& stage, std::size_t object) {
  RestShape& shape = shapes_[object];
  const std::shared_ptr<const Model>& model = stage.assets()[object].model;
  if (shape.model == model) return shape;
  shape = {model, poseMesh(*model, restPose(*model))};
  Bounds bounds;
  for (const glm::vec3 position : shape.mesh.positions) bounds.add(position);
  shape.centre = bounds.centre();
  return shape;
}

bool Stroke::dab(const Ray& ray, const BrushOptions& options, const Choice& choice, Stage& stage,
                 const Camera& camera, Scene& scene) {
  const std::optional<Mark> previous = std::exchange(mark_, std::nullopt);
  const std::size_t layer = choice.layer(scene);
  const std::optional<Touch> touch = touchAlong(stage, ray, [&](std::size_t object) {
    if (!choice.paints(scene, object)) return false;
    // Paint on a hidden layer would be a surprise later.
    const FurSettings fur = layerSettings(scene, object, layer);
    const auto& grooms = stage.assets()[object].grooms;
    return fur.visible && (fur.count > 0 || (layer < grooms.size() && grooms[layer] != nullptr));
  });
  if (!touch) return false;
  const RestShape& shape = restShape(stage, touch->object);
  const glm::uvec3 corners = shape.model->triangles[touch->hit.triangle];
  const glm::vec3 normal = blendCorners(shape.mesh.smoothNormals, corners, touch->hit.weights);
  const float metresAUnit =
      std::cbrt(std::abs(glm::determinant(glm::mat3(stage.stageFromModel(touch->object)))));
  Dab dab{.brush = options.brush,
          .centre = blendCorners(shape.mesh.positions, corners, touch->hit.weights),
          .normal = glm::normalize(normal),
          .radius = options.radius * viewHeightAt(camera, touch->distance) / metresAUnit,
          .strength = options.strength,
          .falloff = options.falloff};
  if (!std::isfinite(dab.normal.x) || !std::isnormal(dab.radius)) return false;
  mark_ = {touch->object, dab.centre};
  if (options.brush == Brush::Comb) {
    if (!previous || previous->object != touch->object || previous->centre == dab.centre) {
      return false;
    }
    dab.direction = glm::normalize(dab.centre - previous->centre);
  }
  std::vector<Dab>& paint = paintOf(scene.objects[touch->object], layer);
  paint.push_back(dab);
  if (options.mirror != Mirror::Off) {
    paint.push_back(mirrored(dab, static_cast<int>(options.mirror) - 1, shape.centre));
  }
  return true;
}

bool Stroke::moveTo(glm::vec2 point, const BrushOptions& options, const Choice& choice,
                    const RayAt& rayAt, Stage& stage, const Camera& camera, Scene& scene) {
  if (!point_) {
    point_ = point;
    return dab(rayAt(point), options, choice, stage, camera, scene);
  }
  // Dabs go by distance, so a stroke is the same at any speed, until it outruns kMostDabs a call.
  constexpr float kSpacing = 0.4f;  // radii
  constexpr float kMostDabs = 24;
  const glm::vec2 start = *point_;
  const float length = glm::distance(start, point);
  const float spacing = std::max(kSpacing * options.radius, length / kMostDabs);
  const auto count = static_cast<int>(length / spacing);
  bool painted = false;
  for (int i = 1; i <= count; ++i) {
    point_ = glm::mix(start, point, static_cast<float>(i) * spacing / length);
    painted = dab(rayAt(*point_), options, choice, stage, camera, scene) || painted;
  }
  return painted;
}

void Stroke::lift() {
  point_.reset();
  mark_.reset();
}

}  // namespace pelage
