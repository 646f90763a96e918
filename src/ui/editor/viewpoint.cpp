#include "ui/editor/viewpoint.h"

#include "settings/table.h"

namespace pelage {

void Viewpoint::place(const Stage& stage, const Camera& seen) {
  const double turned = std::fmod(turntableRate(stage.settings()) * stage.time(), 360);
  const glm::quat unturn =
      glm::angleAxis(glm::radians(static_cast<float>(-turned)), glm::vec3(0, 1, 0));
  const glm::vec3 target = seen.target - stage.followOffset();
  if (!held_) follows_ = stage.cameraFollows() && !stage.scene().settings.camera.follow;
  held_ = Camera{target + unturn * (seen.position - seen.target), target};
}

void Viewpoint::hold(const Stage& stage, glm::ivec2 size) {
  if (!held_) place(stage, stage.camera(size));
}

void Viewpoint::orbit(glm::vec2 distance) {
  constexpr float kDegreesPerHeight = 220;
  constexpr float kSteepest = 89;
  Camera& camera = held_.value();
  const glm::vec3 arm = camera.position - camera.target;
  const float azimuth = glm::degrees(std::atan2(-arm.z, arm.x));
  const float elevation = glm::degrees(std::atan2(arm.y, std::hypot(arm.x, arm.z)));
  const glm::vec2 turn = kDegreesPerHeight * distance;
  camera.position =
      camera.target +
      glm::length(arm) *
          compassDirection(azimuth - turn.x, glm::clamp(elevation + turn.y, -kSteepest, kSteepest));
}

void Viewpoint::pan(glm::vec2 distance, const Projection& view) {
  const glm::vec3 shift = view.shiftAt(-distance, view.depthOf(view.camera.target));
  held_.value().position += shift;
  held_.value().target += shift;
}

void Viewpoint::zoom(float notches) {
  constexpr float kNearest = 0.002f;  // m
  constexpr float kFarthest = 5000;
  Camera& camera = held_.value();
  const glm::vec3 arm = camera.position - camera.target;
  const float length = glm::length(arm);
  const glm::vec3 back = length > 0 ? arm / length : glm::vec3(0, 0, 1);
  const float wanted = std::max(length, kNearest) * std::pow(0.88f, notches);
  camera.position = camera.target + back * glm::clamp(wanted, kNearest, kFarthest);
}

void Viewpoint::frame(const Stage& stage, const Bounds& bounds, glm::ivec2 size) {
  const Camera seen = stage.camera(size);
  const glm::vec3 back = Projection{seen}.worldFromView()[2];
  place(stage, frameBounds(bounds, back, seen.fov, size));
}

void Viewpoint::writeInto(Scene& scene) const {
  if (!held_) return;
  // A scene file with a camera out of range would not open again.
  const auto farthest = static_cast<float>(settingNamed("camera.position").max);
  scene.settings.camera.position = glm::clamp(held_->position, -farthest, farthest);
  scene.settings.camera.target = glm::clamp(held_->target, -farthest, farthest);
  if (follows_) scene.settings.camera.follow = true;
}

void Viewpoint::keyInto(Scene& scene, double time) const {
  if (!held_) return;
  writeInto(scene);
  putKeyframe(scene.keyframes["camera.position"], time, scene.settings.camera.position.value());
  putKeyframe(scene.keyframes["camera.target"], time, scene.settings.camera.target.value());
}

void Viewpoint::applyTo(Scene& scene) const {
  if (!held_) return;
  writeInto(scene);
  scene.keyframes.erase("camera.position");
  scene.keyframes.erase("camera.target");
}

}  // namespace pelage
