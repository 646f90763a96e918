#include "ui/editor/transform.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "settings/layers.h"
#include "settings/scene_keys.h"
#include "settings/table.h"

namespace pelage {
namespace {

constexpr int kHandlesPerKind = 4;
// Steps with Ctrl held are Blender's. Without it they are finer than a pixel, and keep numbers
// tidy.
constexpr float kSnappedDegrees = 5;
constexpr float kSnappedFactor = 0.1f;
constexpr float kFineShare = 0.01f;
// The sine of the angle below which a plane or an axis is too nearly end-on to follow.
constexpr float kLeastSlant = 0.05f;

template <class T>
T roundedTo(T value, float step) {
  return glm::round(value / step) * step + 0.f;  // never -0
}

glm::mat3 turnedAbout(glm::vec3 axis, float degrees) {
  return glm::mat3_cast(glm::angleAxis(glm::radians(degrees), axis));
}

// In the setting's range, and without the last digits of float arithmetic, which files would show.
Value tidied(const Setting& setting, const Value& value) {
  const auto tidy = [&](double number, double unit) {
    return static_cast<float>(
               std::clamp(std::round(number / unit) * unit, setting.min, setting.max)) +
           0.f;
  };
  if (const auto* number = std::get_if<float>(&value)) {
    constexpr int kDigits = 5;
    const double decade = *number == 0 ? 0 : std::ceil(std::log10(std::abs(*number)));
    return tidy(*number, std::pow(10, decade - kDigits));
  }
  constexpr float kLeastScale = 0.001f;
  const double unit = setting.unit == "degrees" ? 1e-3 : 1e-5;
  glm::vec3 vector = std::get<glm::vec3>(value);
  if (setting.nonzero) vector = glm::sign(vector) * glm::max(glm::abs(vector), kLeastScale);
  return glm::vec3(tidy(vector.x, unit), tidy(vector.y, unit), tidy(vector.z, unit));
}

}  // namespace

TransformKind kindOf(GizmoHandle handle) {
  return static_cast<TransformKind>(static_cast<int>(handle) / kHandlesPerKind);
}

std::optional<int> axisOf(GizmoHandle handle) {
  const int axis = static_cast<int>(handle) % kHandlesPerKind - 1;
  return axis < 0 ? std::nullopt : std::optional(axis);
}

GizmoHandle handleFor(TransformKind kind, std::optional<int> axis) {
  return static_cast<GizmoHandle>(kHandlesPerKind * static_cast<int>(kind) + axis.value_or(-1) + 1);
}

ModelSettings modelSettingsAt(const Scene& scene, std::size_t object, double time) {
  ObjectSettings settings = objectSettings(scene, object);
  applyKeyframes(scene, object, time, settings);
  return settings.model;
}

GizmoFrame gizmoFrame(const Scene& scene, const Stage& stage, std::size_t object) {
  const ModelSettings model = modelSettingsAt(scene, object, stage.time());
  const glm::mat3 afterY = turnedAbout({0, 1, 0}, model.rotation.y);
  const glm::mat3 afterZ = afterY * turnedAbout({0, 0, 1}, model.rotation.z);
  GizmoFrame frame{model.position,
                   {afterZ[0], glm::vec3(0, 1, 0), afterY[2]},
                   afterZ * turnedAbout({1, 0, 0}, model.rotation.x)};
  // The stage may be a frame behind the scene.
  const Bounds box = stage.bounds(object);
  const glm::vec3 shown = modelSettingsAt(stage.scene(), object, stage.time()).position;
  const bool away =
      stage.extent(object).travels || glm::distance(shown, box.centre()) > 2 * box.radius();
  if (!box.empty() && away) {
    frame.pivot += glm::vec3(box.centre().x - shown.x, 0, box.centre().z - shown.z);
  }
  return frame;
}

Transform::Transform(const Scene& scene, const Stage& stage, std::size_t object,
                     const Projection& view, glm::vec2 point)
    : object_(object),
      time_(stage.time()),
      view_(view),
      frame_(gizmoFrame(scene, stage, object)),
      model_(modelSettingsAt(scene, object, time_)),
      followed_(object == kSubject && stage.cameraFollows()),
      start_(point),
      centre_(view.pointOf(frame_.pivot).value_or(view.centre)),
      values_{scene.objects[object].overrides},
      keyframes_(scene.keyframes) {
  for (const SceneLayer& layer : scene.objects[object].layers) values_.push_back(layer.values);
}

glm::vec3 Transform::shiftFor(std::optional<int> axis, glm::vec2 point) const {
  const glm::vec3 arm = frame_.pivot - view_.camera.position;
  const glm::vec3 before = view_.rayAt(centre_).direction;
  // The pivot goes as the pointer does, wherever that took hold.
  const glm::vec3 ray = view_.rayAt(centre_ + point - start_).direction;
  // Of the plane that the pivot slides in: level, or through the axis and facing the camera.
  glm::vec3 normal(0, 1, 0);
  if (axis) {
    normal = before;
    normal[*axis] = 0;
    if (glm::length(normal) < kLeastSlant) return glm::vec3(0);
  } else if (std::abs(before.y) < kLeastSlant) {
    normal = glm::vec3(before.x, 0, before.z);
  }
  // Near the plane's horizon a pixel is a long way, so one drag goes only so far.
  constexpr float kFarthest = 6;  // times the pivot's distance
  const float facing = glm::dot(ray, normal) / glm::dot(before, normal);
  const glm::vec3 shift = ray * glm::length(arm) / std::max(facing, 1 / kFarthest) - arm;
  return shift * (axis ? glm::mat3(1)[*axis] : glm::vec3(1, 0, 1));
}

float Transform::degreesFor(glm::vec3 axis, glm::vec2 point) const {
  const glm::vec3 toCamera = -view_.rayAt(centre_).direction;
  const float facing = glm::dot(axis, toCamera);
  // A ring that is seen nearly edge-on is rolled by its near side, and one that faces us is
  // circled.
  constexpr float kLeastFacing = 0.5f;
  if (std::abs(facing) < kLeastFacing) {
    const glm::vec3 along = glm::normalize(glm::cross(axis, toCamera)) * view_.worldFromView();
    return glm::degrees(glm::dot(point - start_, {along.x, -along.y}) / GizmoFrame::kRingRadius);
  }
  const glm::vec2 from = start_ - centre_;
  const glm::vec2 to = point - centre_;
  const float clockwise = std::atan2(from.x * to.y - from.y * to.x, glm::dot(from, to));
  return glm::degrees(facing > 0 ? -clockwise : clockwise);
}

float Transform::factorFor(std::optional<int> axis, glm::vec2 point) const {
  constexpr float kLeastFactor = 0.01f;
  // From too near the pivot, a pixel would double it.
  constexpr float kShortestArm = 0.5f * GizmoFrame::kRingRadius;
  const float arm = glm::distance(start_, centre_);
  const float further = axis && arm > 0 ? glm::dot(point - start_, start_ - centre_) / arm
                                        : glm::distance(point, centre_) - arm;
  return std::max(1 + further / std::max(arm, kShortestArm), kLeastFactor);
}

void Transform::set(Scene& scene, std::string_view key, const Value& value) const {
  const Setting& setting = settingNamed(key);
  const std::string own = objectKey(scene.objects[object_], setting);
  const Value tidy = tidied(setting, value);
  if (tidy != tidied(setting, valueAt(scene, own, time_))) setValue(scene, own, tidy, time_);
}

// Fur and sway are measured in metres, so they have to be told to grow with the model. That cannot
// be done for one moment of a shot, so a size with keyframes leaves them alone.
void Transform::resize(Scene& scene, float factor) const {
  const auto keyed = [&](const char* key) {
    return keyframesOf(scene, objectKey(scene.objects[object_], settingNamed(key))) != nullptr;
  };
  if (keyed("model.scale")) return set(scene, "model.scale", factor * model_.scale);
  set(scene, "model.size", factor * model_.size);
  if (keyed("model.size")) return;
  for (const Setting& setting : settingsTable()) {
    const bool ofFur = setting.group() == "fur";
    const float power = setting.unit == "m" ? 1.f : setting.unit == "rad/m" ? -1.f : 0.f;
    if ((!ofFur && setting.group() != "sway") || power == 0 || setting.type != SettingType::Float ||
        setting.invalidates == Invalidates::Assets) {
      continue;
    }
    for (std::size_t layer = 0; layer < (ofFur ? values_.size() : 1); ++layer) {
      const std::string key = layerKey(scene.objects[object_], layer, setting);
      const Value value = valueOf(scene, key);
      const bool used =
          !isOff(valueOf(scene, layerKey(scene.objects[object_], layer, *switchOf(setting))));
      const auto* length = std::get_if<float>(&value);
      if (!used || length == nullptr || keyframesOf(scene, key) != nullptr) continue;
      setValue(scene, key, tidied(setting, *length * std::pow(factor, power)));
    }
  }
}

// A camera that follows the object goes with it as its path swings, and would lose it if its
// position made up for that too.
void Transform::keepPivot(Scene& scene, const glm::mat3& change) const {
  if (followed_) return;
  set(scene, "model.position", frame_.pivot + change * (model_.position - frame_.pivot));
}

void Transform::apply(Scene& scene, const GizmoDrag& drag) const {
  restore(scene);
  const std::optional<int> axis = axisOf(drag.handle);
  const float fineness = drag.snapped ? 1 : kFineShare;
  if (kindOf(drag.handle) == TransformKind::Move) {
    // 0.1 m for a model of 2 m.
    const float step = std::pow(10.f, std::round(std::log10(model_.size)) - 1);
    set(scene, "model.position",
        model_.position + roundedTo(shiftFor(axis, drag.point), fineness * step));
  } else if (kindOf(drag.handle) == TransformKind::Turn) {
    const glm::vec3 about = frame_.turnAxes[axis.value_or(1)];
    const float degrees = roundedTo(degreesFor(about, drag.point), fineness * kSnappedDegrees);
    set(scene, "model.rotation", model_.rotation + degrees * glm::mat3(1)[axis.value_or(1)]);
    keepPivot(scene, turnedAbout(about, degrees));
  } else {
    const float step = fineness * kSnappedFactor;
    const float factor = std::max(roundedTo(factorFor(axis, drag.point), step), step);
    if (std::abs(factor - 1) < 0.5f * step) return;
    glm::vec3 stretch(axis ? 1 : factor);
    stretch[axis.value_or(0)] = factor;
    axis ? set(scene, "model.scale", stretch * model_.scale) : resize(scene, factor);
    keepPivot(scene, frame_.scaleAxes * glm::mat3(glm::scale(glm::mat4(1), stretch)) *
                         glm::transpose(frame_.scaleAxes));
  }
}

void Transform::restore(Scene& scene) const {
  for (std::size_t layer = 0; layer < values_.size(); ++layer) {
    valuesOf(scene.objects[object_], layer) = values_[layer];
  }
  scene.keyframes = keyframes_;
}

}  // namespace pelage
