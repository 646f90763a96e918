#include "ui/editor/pointer.h"

#include "settings/table.h"

namespace pelage {
namespace {

// Picking tests every triangle, so this spares it the objects that are nowhere near.
bool passesNear(const Ray& ray, const Bounds& bounds) {
  const glm::vec3 toCentre = bounds.centre() - ray.origin;
  const float along = std::max(glm::dot(toCentre, ray.direction), 0.f);
  return glm::distance(toCentre, along * ray.direction) <= bounds.radius();
}

}  // namespace

std::optional<ObjectHit> pickObject(Stage& stage, const Ray& ray,
                                    const std::function<bool(std::size_t)>& wanted) {
  std::optional<ObjectHit> nearest;
  for (std::size_t object = 0; object < stage.assets().size(); ++object) {
    if (!passesNear(ray, stage.bounds(object)) || !wanted(object)) continue;
    const std::optional<SurfaceHit> hit = stage.pick(object, ray);
    if (!hit) continue;
    const float distance = glm::distance(ray.origin, hit->position);
    if (!nearest || distance < nearest->distance) nearest = ObjectHit{object, *hit, distance};
  }
  return nearest;
}

std::optional<ObjectHit> pickObject(Stage& stage, const Ray& ray) {
  return pickObject(stage, ray, [&](std::size_t object) {
    const auto furred = [](const auto& groom) { return groom != nullptr; };
    return objectSettings(stage.scene(), object).surface.visible ||
           std::ranges::any_of(stage.assets()[object].grooms, furred);
  });
}

std::optional<float> depthAt(Stage& stage, const Projection& view, glm::vec2 point) {
  const Ray ray = view.rayAt(point);
  const std::optional<ObjectHit> picked = pickObject(stage, ray);
  const bool grounded =
      stage.settings().ground.kind != GroundKind::None && ray.origin.y > 0 && ray.direction.y < 0;
  if (!picked && !grounded) return {};
  const float distance = picked ? picked->distance : -ray.origin.y / ray.direction.y;
  return view.depthOf(ray.origin + distance * ray.direction);
}

Puff puffAt(Stage& stage, const Projection& view, glm::vec2 point, float radius) {
  constexpr float kSpeed = 18;  // m/s: a hair dryer
  const Ray ray = view.rayAt(point);
  const std::optional<ObjectHit> picked = pickObject(stage, ray);
  const float distance = picked ? picked->distance : glm::distance(ray.origin, view.camera.target);
  return {.centre = ray.origin + distance * ray.direction,
          .velocity = kSpeed * ray.direction,
          .radius = std::max(radius * view.spread() * distance, 1e-4f)};
}

void ObjectDrag::pull(Stage& stage, const Projection& view, glm::vec2 point) {
  const Ray ray = view.rayAt(point);
  if (!anchor_) {
    const std::optional<ObjectHit> picked = pickObject(stage, ray);
    if (!picked) return;
    if (picked->object != object_) offset_ = {};
    object_ = picked->object;
    anchor_ = picked->hit.position - offset_;
  }
  // It moves in the plane through the anchor that faces the camera.
  const glm::vec3 back = view.worldFromView()[2];
  const float along = glm::dot(*anchor_ - ray.origin, back) / glm::dot(ray.direction, back);
  goal_ = ray.origin + along * ray.direction - *anchor_;
}

void ObjectDrag::release() {
  anchor_.reset();
  goal_ = {};
}

bool ObjectDrag::advance(double seconds) {
  // A pointer moves in jumps, which would whip the fur.
  const double easeSeconds = anchor_ ? 0.05 : 0.2;
  constexpr float kNearEnough = 1e-4f;  // m
  if (!moving()) return false;
  offset_ = glm::mix(goal_, offset_, static_cast<float>(std::exp(-seconds / easeSeconds)));
  if (glm::distance(offset_, goal_) < kNearEnough) offset_ = goal_;
  return true;
}

void ObjectDrag::applyTo(Scene& scene) const {
  if (offset_ == glm::vec3(0)) return;
  const Setting& position = settingNamed("model.position");
  const glm::vec3 moved = objectSettings(scene, object_).model.position + offset_;
  scene.objects[object_].overrides[position.key] =
      glm::clamp(moved, static_cast<float>(position.min), static_cast<float>(position.max));
}

}  // namespace pelage
