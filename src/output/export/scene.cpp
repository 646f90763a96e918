#include "model/analysis/extent.h"
#include "model/animator.h"
#include "output/export/request.h"
#include "settings/layers.h"
#include "settings/scene_keys.h"
#include "settings/table.h"

namespace pelage {
namespace {

void setOnSubject(Scene& scene, std::string_view key, const Value& value) {
  setValue(scene, objectKey(scene.objects[kSubject], settingNamed(key)), value);
}

void setOnLayers(Scene& scene, std::size_t object, std::string_view key, const Value& value) {
  for (std::size_t layer = 0; layer < layerCount(scene.objects[object]); ++layer) {
    setValue(scene, layerKey(scene.objects[object], layer, settingNamed(key)), value);
  }
}

// For a body that its clip grows, which has no fur at the start.
float whenLargest(const Model& model, const ModelSettings& settings) {
  constexpr int kMoments = 32;
  Animator animator(model, settings);
  std::pair<float, float> best;  // size and time
  for (int i = 0; i < kMoments; ++i) {
    const auto time = static_cast<float>(animator.period() * (i + 0.99) / kMoments);
    best = std::max(best, {looseBounds(model, animator.poseAt(time)).longestSide(), time});
  }
  return best.second;
}

// Replaces each setting's keyframes with its value at `time`.
void freezeKeyframes(Scene& scene, double time) {
  std::vector<std::pair<std::string, Value>> values;
  for (const auto& track : scene.keyframes)
    values.emplace_back(track.first, valueAt(scene, track.first, time));
  scene.keyframes.clear();
  for (const auto& [key, value] : values) setValue(scene, key, value);
}

// Gravity and the body still shape the fur, so a mane hangs as it does in the view.
void holdFirstPose(Scene& scene, const Model& model) {
  setOnSubject(scene, "model.speed", 0.f);
  const ModelSettings settings = objectSettings(scene, kSubject).model;
  if (measureExtent(model, settings)->grows) {
    setOnSubject(scene, "model.start", whenLargest(model, settings));
  }
}

}  // namespace

Scene sceneToExport(Scene scene, const Model& subjectModel, ExportWhat kind, double time) {
  const bool atRest = scene.settings.exports.pose == ExportPose::Rest;
  if (atRest || kind == ExportWhat::Game) {
    freezeKeyframes(scene, time);
    setValue(scene, "wind.strength", 0.f);
    for (const char* key : {"model.spin", "model.bob", "sway.amplitude"})
      setOnSubject(scene, key, 0.f);
  }
  if (kind == ExportWhat::Game) {
    holdFirstPose(scene, subjectModel);
    setValue(scene, "export.count", 0);
  }
  setOnSubject(scene, "model.visible", true);
  setValue(scene, "grass.count", 0);
  // The other objects stay, bald, since they push the subject's fur.
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    if (object != kSubject || !hasStrands(kind)) setOnLayers(scene, object, "fur.count", 0);
  }
  if (const std::string name = scene.settings.exports.layer; !name.empty()) {
    const SceneObject& subject = scene.objects[kSubject];
    setValue(scene, layerKey(subject, layerNamed(subject, name), settingNamed("fur.visible")),
             true);
  }
  if (atRest) {
    setOnSubject(scene, "model.clip", std::string("none"));
    setOnLayers(scene, kSubject, "fur.collide", false);
    setOnLayers(scene, kSubject, "fur.gravity", 0.f);
  }
  return scene;
}

}  // namespace pelage
