#include <algorithm>

#include "settings/presets.h"
#include "settings/scene.h"
#include "settings/scene_keys.h"
#include "settings/table.h"

namespace pelage {
namespace {

void setOnObject(Scene& scene, std::size_t index, const Setting& setting, const Value& value) {
  SceneObject& object = scene.objects[index];
  scene.keyframes.erase(objectKey(object, setting));
  // A bare track would hide the override, so the other objects that it reaches get their own.
  const auto track = scene.keyframes.find(setting.key);
  if (track != scene.keyframes.end() && reaches(scene, setting, index)) {
    for (std::size_t other = 0; other < scene.objects.size(); ++other) {
      if (other == index || !reaches(scene, setting, other)) continue;
      scene.keyframes.emplace(objectKey(scene.objects[other], setting), track->second);
    }
    scene.keyframes.erase(track);
  }
  object.overrides[setting.key] = value;
  object.switched.erase(setting.key);
}

std::vector<std::size_t> reachedObjects(const Scene& scene, const Setting& setting) {
  std::vector<std::size_t> reached;
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    if (reaches(scene, setting, object)) reached.push_back(object);
  }
  return reached;
}

void setBare(Scene& scene, const Setting& setting, const Value& value) {
  const Setting* featureSwitch = switchOf(setting);
  if (setting.perObject && featureSwitch == nullptr && scene.objects.size() > 1) {
    setOnObject(scene, 0, setting, value);
    return;
  }
  // The value becomes the scene's own. Fur and sway keys do nothing to an object whose switch is
  // off, so only the switch has to be held back from the objects that it does not reach.
  const std::vector<std::size_t> reached = reachedObjects(scene, setting);
  for (std::size_t index = 0; index < scene.objects.size(); ++index) {
    SceneObject& object = scene.objects[index];
    if (std::binary_search(reached.begin(), reached.end(), index)) {
      object.overrides.erase(setting.key);
      scene.keyframes.erase(objectKey(object, setting));
      if (&setting == featureSwitch) object.switched.insert(setting.key);
    } else if (&setting == featureSwitch) {
      object.overrides.emplace(setting.key, setting.get(scene.settings));
    }
  }
  scene.keyframes.erase(setting.key);
  setting.set(scene.settings, value);
}

void applyPreset(Scene& scene, const SceneKey& key, const std::string& name) {
  const auto setAllOn = [&](std::size_t object) {
    for (const auto& [setting, value] :
         presetValues(name, objectSettings(scene, object).model.size)) {
      setOnObject(scene, object, *setting, value);
    }
  };
  if (key.object) return setAllOn(*key.object);
  const float size = std::get<float>(valueOf(scene, "model.size"));
  for (const auto& [setting, value] : presetValues(name, size)) setBare(scene, *setting, value);
  for (const std::size_t object : reachedObjects(scene, *key.setting)) {
    if (objectSettings(scene, object).model.size != size) setAllOn(object);
  }
}

}  // namespace

void setValue(Scene& scene, const std::string& key, const Value& value) {
  const SceneKey resolved = resolveKey(scene, key);
  const Setting& setting = *resolved.setting;
  const Value checked = setting.checked(value);
  if (setting.key == kPresetKey) {
    applyPreset(scene, resolved, std::get<std::string>(checked));
  } else if (resolved.object) {
    setOnObject(scene, *resolved.object, setting, checked);
  } else {
    setBare(scene, setting, checked);
  }
}

void assign(Scene& scene, const std::string& key, const std::string& text) {
  setValue(scene, key, resolveKey(scene, key).setting->parse(text));
}

Value valueOf(const Scene& scene, const std::string& key) {
  const auto [setting, named] = resolveKey(scene, key);
  const std::optional<std::size_t> object = named ? named : firstReached(scene, *setting);
  return object ? objectValue(scene, *object, *setting) : setting->get(scene.settings);
}

ObjectSettings objectSettings(const Scene& scene, std::size_t object) {
  ObjectSettings settings = scene.settings;
  for (const auto& [key, value] : scene.objects.at(object).overrides) {
    const Setting& setting = settingNamed(key);
    setting.set(settings, setting.checked(value));
  }
  return settings;
}

}  // namespace pelage
