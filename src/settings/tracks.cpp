#include "settings/tracks.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.h"
#include "settings/layers.h"
#include "settings/scene_keys.h"
#include "settings/table.h"

namespace pelage {
namespace {

template <class Frames>
auto keyframeAt(Frames& track, double time) {
  const auto distance = [&](const Keyframe& frame) { return std::abs(frame.time - time); };
  const auto nearest = std::ranges::min_element(track, {}, distance);
  return nearest != track.end() && distance(*nearest) <= kSameMoment ? nearest : track.end();
}

// The key of each object that a bare one goes to; any other key stands for itself.
std::vector<std::string> keysReachedBy(const Scene& scene, const std::string& key) {
  const SceneKey resolved = resolveKey(scene, key);
  const Setting& setting = *resolved.setting;
  if (resolved.object) {
    const SceneObject& object = scene.objects[*resolved.object];
    if (!resolved.newLayer.empty()) layerNamed(object, resolved.newLayer);
    return {layerKey(object, resolved.layer, setting)};
  }
  std::vector<std::string> keys;
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    if (reaches(scene, setting, object)) keys.push_back(objectKey(scene.objects[object], setting));
  }
  const bool movesGrass =
      setting.group() == "sway" && scene.settings.ground.kind == GroundKind::Meadow;
  if (keys.empty() || movesGrass) keys.push_back(key);
  return keys;
}

std::vector<std::string> tracksUnder(const Scene& scene, const std::string& key) {
  if (scene.keyframes.contains(key)) return {key};
  std::vector<const std::vector<Keyframe>*> followed;
  if (!key.empty() && key != kCameraTracks) {
    for (const std::string& own : keysReachedBy(scene, key)) {
      followed.push_back(keyframesOf(scene, own));
    }
  }
  std::vector<std::string> names;
  for (const auto& [name, track] : scene.keyframes) {
    if (key.empty() || (key == kCameraTracks && placesCamera(name)) ||
        std::ranges::count(followed, &track) > 0) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace

bool placesCamera(std::string_view key) {
  return key == "camera.position" || key == "camera.target";
}

bool cameraKeyed(const Scene& scene) {
  return scene.keyframes.contains("camera.position") || scene.keyframes.contains("camera.target");
}

bool takesKeyframes(const Setting& setting) {
  if (!setting.offset || setting.invalidates == Invalidates::Assets) return false;
  if (setting.group() == "record") {
    return setting.key == "record.wipe" || setting.key == "record.layout" ||
           setting.key == "record.labels";
  }
  return setting.group() != "export";
}

bool hasKeyframeAt(const std::vector<Keyframe>& track, double time) {
  return keyframeAt(track, time) != track.end();
}

float lastKeyframeTime(const Scene& scene) {
  float last = 0;
  for (const auto& [key, track] : scene.keyframes) {
    if (!track.empty()) last = std::max(last, track.back().time);
  }
  return last;
}

void addKeyframe(Scene& scene, const std::string& key, double time) {
  if (!takesKeyframes(*resolveKey(scene, key).setting)) {
    fail("{}: cannot change over time, so it takes no keyframes.", key);
  }
  if (const auto track = scene.keyframes.find(key); track != scene.keyframes.end()) {
    return putKeyframe(track->second, time, valueAt(scene, key, time));
  }
  for (const std::string& own : keysReachedBy(scene, key)) {
    // A bare key is left only for the grass, which has the scene's own value.
    const Value value = findSetting(own) != nullptr ? findSetting(own)->get(scene.settings)
                                                    : valueAt(scene, own, time);
    const std::vector<Keyframe>* followed =
        findSetting(own) != nullptr ? nullptr : keyframesOf(scene, own);
    if (followed != nullptr) scene.keyframes.emplace(own, *followed);
    putKeyframe(scene.keyframes[own], time, value);
  }
}

void moveKeyframes(Scene& scene, const std::string& key, double from, double to) {
  for (const std::string& name : tracksUnder(scene, key)) {
    std::vector<Keyframe>& track = scene.keyframes.at(name);
    const auto frame = keyframeAt(track, from);
    if (frame == track.end() || frame->time == to) continue;
    const Value value = frame->value;
    track.erase(frame);
    putKeyframe(track, std::clamp(to, 0., kLatestKeyframe), value);
  }
}

void removeKeyframes(Scene& scene, const std::string& key, double time) {
  std::vector<std::string> names = tracksUnder(scene, key);
  // An object's own track wins over a bare one, and so must what it leaves.
  std::stable_partition(names.begin(), names.end(),
                        [](const std::string& name) { return findSetting(name) != nullptr; });
  for (const std::string& name : names) {
    std::vector<Keyframe>& track = scene.keyframes.at(name);
    const auto frame = keyframeAt(track, time);
    if (frame == track.end()) continue;
    const Value value = frame->value;
    track.erase(frame);
    if (!track.empty()) continue;
    scene.keyframes.erase(name);
    // Set with no keyframes in its way, as it would remove those of other objects.
    auto others = std::exchange(scene.keyframes, {});
    setValue(scene, name, value);
    scene.keyframes = std::move(others);
  }
}

}  // namespace pelage
