#include "ui/editor/pointer.h"

#include "settings/table.h"
#include "ui/editor/viewpoint.h"

namespace pelage {

std::optional<Touch> touchAlong(Stage& stage, const Ray& ray,
                                const std::function<bool(std::size_t)>& wanted) {
  std::optional<Touch> nearest;
  for (std::size_t object = 0; object < stage.assets().size(); ++object) {
    if (!wanted(object)) continue;
    const std::optional<SurfaceHit> hit = stage.pick(object, ray);
    if (!hit) continue;
    const float distance = glm::distance(ray.origin, hit->position);
    if (!nearest || distance < nearest->distance) nearest = Touch{object, *hit, distance};
  }
  return nearest;
}

std::optional<Touch> touchAlong(Stage& stage, const Ray& ray) {
  return touchAlong(stage, ray, [&](std::size_t object) {
    const auto furred = [](const auto& groom) { return groom != nullptr; };
    return objectSettings(stage.scene(), object).surface.visible ||
           std::ranges::any_of(stage.assets()[object].grooms, furred);
  });
}

std::optional<float> depthAlong(Stage& stage, const Camera& camera, const Ray& ray) {
  const std::optional<Touch> touch = touchAlong(stage, ray);
  const bool grounded =
      stage.settings().ground.kind != GroundKind::None && ray.origin.y > 0 && ray.direction.y < 0;
  if (!touch && !grounded) return {};
  const float distance = touch ? touch->distance : -ray.origin.y / ray.direction.y;
  return -distance * (glm::mat3(camera.viewFromWorld()) * ray.direction).z;
}

Puff puffAlong(Stage& stage, const Camera& camera, const Ray& ray, float radius) {
  constexpr float kSpeed = 18;  // m/s: a hair dryer
  const std::optional<Touch> touch = touchAlong(stage, ray);
  const float distance = touch ? touch->distance : glm::distance(camera.position, camera.target);
  return {.centre = ray.origin + distance * ray.direction,
          .velocity = kSpeed * ray.direction,
          .radius = std::max(radius * viewHeightAt(camera, distance), 1e-4f)};
}

void Tug::pull(Stage& stage, const Camera& camera, const Ray& ray) {
  if (!grip_) {
    const std::optional<Touch> touch = touchAlong(stage, ray);
    if (!touch) return;
    if (touch->object != object_) offset_ = {};
    object_ = touch->object;
    grip_ = touch->hit.position - offset_;
  }
  // It moves in the plane through the grip that faces the camera.
  const glm::vec3 back = glm::transpose(glm::mat3(camera.viewFromWorld()))[2];
  const float along = glm::dot(*grip_ - ray.origin, back) / glm::dot(ray.direction, back);
  goal_ = ray.origin + along * ray.direction - *grip_;
}

void Tug::release() {
  grip_.reset();
  goal_ = {};
}

bool Tug::advance(double seconds) {
  // A pointer moves in jumps, which would whip the fur.
  const double easeSeconds = grip_ ? 0.05 : 0.2;
  constexpr float kNearEnough = 1e-4f;  // m
  if (!moving()) return false;
  offset_ = glm::mix(goal_, offset_, static_cast<float>(std::exp(-seconds / easeSeconds)));
  if (glm::distance(offset_, goal_) < kNearEnough) offset_ = goal_;
  return true;
}

void Tug::impose(Scene& scene) const {
  if (offset_ == glm::vec3(0)) return;
  const Setting& position = settingNamed("model.position");
  const glm::vec3 moved = objectSettings(scene, object_).model.position + offset_;
  scene.objects[object_].overrides[position.key] =
      glm::clamp(moved, static_cast<float>(position.min), static_cast<float>(position.max));
}

}  // namespace pelage
