#include <algorithm>

#include "settings/layers.h"
#include "settings/presets.h"
#include "settings/scene.h"
#include "settings/scene_keys.h"
#include "settings/sway_presets.h"
#include "settings/table.h"

namespace pelage {
namespace {

using KeyTime = std::optional<double>;

// Sets a keyframe, if there is a time for one and a track of this name.
bool keyTrack(Scene& scene, const std::string& name, const Value& value, KeyTime time) {
  const auto track = scene.keyframes.find(name);
  if (!time || track == scene.keyframes.end()) return false;
  putKeyframe(track->second, *time, value);
  return true;
}

void setOnObject(Scene& scene, std::size_t index, const Setting& setting, const Value& value,
                 KeyTime time) {
  SceneObject& object = scene.objects[index];
  const std::string key = objectKey(object, setting);
  const auto track = scene.keyframes.find(setting.key);
  const bool followsBareTrack = track != scene.keyframes.end() && reaches(scene, setting, index);
  if (time && followsBareTrack) scene.keyframes.emplace(key, track->second);
  if (keyTrack(scene, key, value, time)) return;

  scene.keyframes.erase(key);
  // A bare track would hide the override, so the other objects that it reaches get their own.
  if (followsBareTrack) {
    for (std::size_t other = 0; other < scene.objects.size(); ++other) {
      if (other == index || !reaches(scene, setting, other)) continue;
      scene.keyframes.emplace(objectKey(scene.objects[other], setting), track->second);
    }
    scene.keyframes.erase(track);
  }
  object.overrides[setting.key] = value;
  if (&setting == switchOf(setting)) object.uses.erase(std::string(setting.group()));
}

void setOnLayer(Scene& scene, std::size_t object, std::size_t layer, const Setting& setting,
                const Value& value, KeyTime time) {
  if (layer == kCoat) return setOnObject(scene, object, setting, value, time);
  const std::string key = layerKey(scene.objects[object], layer, setting);
  if (keyTrack(scene, key, value, time)) return;
  scene.keyframes.erase(key);
  std::map<std::string, Value>& values = valuesOf(scene.objects[object], layer);
  values.erase(setting.key);
  if (value != setting.defaultValue) values[setting.key] = value;
}

std::vector<std::size_t> reachedObjects(const Scene& scene, const Setting& setting) {
  std::vector<std::size_t> reached;
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    if (reaches(scene, setting, object)) reached.push_back(object);
  }
  return reached;
}

// Fur and sway keys do nothing to an object whose switch is off, so only the switch has to be held
// back from the objects that it does not reach.
void holdSwitchBack(Scene& scene, const Setting& featureSwitch, const Value& value,
                    const std::vector<std::size_t>& reached) {
  const std::string feature(featureSwitch.group());
  for (std::size_t index = 0; index < scene.objects.size(); ++index) {
    SceneObject& object = scene.objects[index];
    if (!std::ranges::binary_search(reached, index)) {
      object.overrides.emplace(featureSwitch.key, featureSwitch.get(scene.settings));
    } else if (isOff(value) && scene.objects.size() > 1) {
      object.uses.insert(feature);
    } else {
      object.uses.erase(feature);
    }
  }
}

void setBare(Scene& scene, const Setting& setting, const Value& value, KeyTime time) {
  const std::vector<std::size_t> reached = reachedObjects(scene, setting);
  std::size_t keyed = 0;
  for (const std::size_t index : reached) {
    keyed += keyTrack(scene, objectKey(scene.objects[index], setting), value, time) ? 1 : 0;
  }
  if (keyTrack(scene, setting.key, value, time) || (keyed > 0 && keyed == reached.size())) return;

  if (setting.perObject && switchOf(setting) == nullptr && scene.objects.size() > 1) {
    setOnObject(scene, kSubject, setting, value, {});
    return;
  }
  // The value becomes the scene's own.
  if (&setting == switchOf(setting)) holdSwitchBack(scene, setting, value, reached);
  for (const std::size_t index : reached) {
    scene.objects[index].overrides.erase(setting.key);
    if (!time) scene.keyframes.erase(objectKey(scene.objects[index], setting));
  }
  scene.keyframes.erase(setting.key);
  setting.set(scene.settings, value);
}

void applyPreset(Scene& scene, const SceneKey& key, const std::string& name, KeyTime time) {
  const auto valuesFor = [&](std::optional<std::size_t> object) {
    return presetValues(name, object ? wearerOf(scene, *object, key.layer) : scene.settings);
  };
  const auto setOwn = [&](std::size_t object, const PresetValues& values) {
    for (const auto& [setting, value] : values)
      setOnLayer(scene, object, key.layer, *setting, value, time);
  };
  if (key.object) return setOwn(*key.object, valuesFor(key.object));
  const PresetValues shared = valuesFor(firstReached(scene, *key.setting));
  for (const auto& [setting, value] : shared) setBare(scene, *setting, value, time);
  for (const std::size_t object : reachedObjects(scene, *key.setting)) {
    PresetValues own = valuesFor(object);
    std::erase_if(own, [&](const auto& entry) {
      return shared.contains(entry.first) && shared.at(entry.first) == entry.second;
    });
    setOwn(object, own);
  }
}

// Each object gets values of its own, so the grass keeps the scene's.
void applySwayPreset(Scene& scene, const SceneKey& key, const std::string& name, KeyTime time) {
  for (const std::size_t object :
       key.object ? std::vector{*key.object} : reachedObjects(scene, *key.setting)) {
    const float size = objectSettings(scene, object).model.size;
    for (const auto& [setting, value] : swayPresetValues(name, size)) {
      setOnObject(scene, object, *setting, value, time);
    }
  }
}

// A groom shows as its file has it wherever settings are at their defaults, so the coat that a
// model opens with gives way to those.
void dropFirstLook(Scene& scene, const SceneKey& key) {
  const std::optional<std::size_t> object =
      key.object ? key.object : firstReached(scene, *key.setting);
  if (!object || key.layer != kCoat) return;
  for (const Setting& setting : settingsTable()) {
    if (setting.group() != "fur" || !setting.offset) continue;
    const Value look = setting.get(firstLook().settings);
    if (look != setting.defaultValue && objectValue(scene, *object, setting) == look &&
        keyframesOf(scene, objectKey(scene.objects[*object], setting)) == nullptr) {
      setOnObject(scene, *object, setting, setting.defaultValue, {});
    }
  }
}

}  // namespace

void setValue(Scene& scene, const std::string& key, const Value& value, KeyTime keyTime) {
  const SceneKey resolved = resolveKey(scene, key);
  const Setting& setting = *resolved.setting;
  const Value checked = setting.checked(value);
  if (!resolved.newLayer.empty()) addLayer(scene.objects[*resolved.object], resolved.newLayer);
  if (setting.key == kGroomKey && checked != setting.defaultValue) dropFirstLook(scene, resolved);
  if (setting.key == kPresetKey) {
    applyPreset(scene, resolved, std::get<std::string>(checked), keyTime);
  } else if (setting.key == kSwayPresetKey) {
    applySwayPreset(scene, resolved, std::get<std::string>(checked), keyTime);
  } else if (resolved.object) {
    setOnLayer(scene, *resolved.object, resolved.layer, setting, checked, keyTime);
  } else {
    setBare(scene, setting, checked, keyTime);
  }
}

void assign(Scene& scene, const std::string& key, const std::string& text, KeyTime keyTime) {
  setValue(scene, key, resolveKey(scene, key).setting->parse(text), keyTime);
}

Value valueOf(const Scene& scene, const std::string& key) {
  const auto [setting, named, layer, newLayer] = resolveKey(scene, key);
  // A layer that is not there has no strands.
  if (!newLayer.empty()) return setting == switchOf(*setting) ? Value(0) : setting->defaultValue;
  if (layer != kCoat) {
    const auto& values = scene.objects[*named].layers[layer - 1].values;
    return values.contains(setting->key) ? values.at(setting->key) : setting->defaultValue;
  }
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
