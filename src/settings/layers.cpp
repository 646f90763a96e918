#include "settings/layers.h"

#include "core/error.h"
#include "core/words.h"
#include "settings/names.h"
#include "settings/scene_keys.h"
#include "settings/table.h"

namespace pelage {
namespace {

void checkNewName(const SceneObject& object, std::string_view name) {
  checkName(name, "a layer");
  if (findLayer(object, name)) {
    fail("{} already has a layer called {}. Choose another name.", object.name, name);
  }
}

void refuseCoat(std::size_t layer, std::string_view deed) {
  if (layer != kCoat) return;
  fail("the coat is the object's own fur, and cannot be {}. Hide it, or duplicate it.", deed);
}

using Tracks = std::map<const Setting*, std::vector<Keyframe>>;

// Those that move the layer, whatever keys they stand under.
Tracks tracksOf(const Scene& scene, std::size_t object, std::size_t layer) {
  Tracks tracks;
  for (const Setting& setting : settingsTable()) {
    if (setting.group() != "fur") continue;
    const auto* track = keyframesOf(scene, layerKey(scene.objects[object], layer, setting));
    if (track != nullptr) tracks[&setting] = *track;
  }
  return tracks;
}

Tracks takeTracks(Scene& scene, std::size_t object, std::size_t layer) {
  Tracks tracks = tracksOf(scene, object, layer);
  for (const auto& [setting, track] : tracks) {
    scene.keyframes.erase(layerKey(scene.objects[object], layer, *setting));
  }
  return tracks;
}

void putTracks(Scene& scene, std::size_t object, std::size_t layer, const Tracks& tracks) {
  for (const auto& [setting, track] : tracks) {
    scene.keyframes[layerKey(scene.objects[object], layer, *setting)] = track;
  }
}

}  // namespace

std::string_view layerName(const SceneObject& object, std::size_t layer) {
  return layer == kCoat ? kCoatName : object.layers.at(layer - 1).name;
}

std::optional<std::size_t> findLayer(const SceneObject& object, std::string_view name) {
  for (std::size_t layer = 0; layer < layerCount(object); ++layer) {
    if (layerName(object, layer) == name) return layer;
  }
  return {};
}

std::size_t layerNamed(const SceneObject& object, std::string_view name) {
  if (const std::optional<std::size_t> layer = findLayer(object, name)) return *layer;
  std::vector<std::string> names;
  for (std::size_t layer = 0; layer < layerCount(object); ++layer) {
    names.emplace_back(layerName(object, layer));
  }
  fail("{} has no layer \"{:.200}\". Use {}.", object.name, name, alternatives(names));
}

const std::vector<Dab>& paintOf(const SceneObject& object, std::size_t layer) {
  return layer == kCoat ? object.paint : object.layers.at(layer - 1).paint;
}

std::vector<Dab>& paintOf(SceneObject& object, std::size_t layer) {
  return layer == kCoat ? object.paint : object.layers.at(layer - 1).paint;
}

std::map<std::string, Value>& valuesOf(SceneObject& object, std::size_t layer) {
  return layer == kCoat ? object.overrides : object.layers.at(layer - 1).values;
}

FurSettings layerSettings(const Scene& scene, std::size_t object, std::size_t layer) {
  if (layer == kCoat) return objectSettings(scene, object).fur;
  FurSettings fur;
  for (const auto& [key, value] : scene.objects.at(object).layers.at(layer - 1).values) {
    const Setting& setting = settingNamed(key);
    setting.set(fur, setting.checked(value));
  }
  return fur;
}

LayeredSettings layeredSettings(const Scene& scene, std::size_t object) {
  LayeredSettings settings{objectSettings(scene, object)};
  settings.layers.push_back(settings.object.fur);
  for (std::size_t layer = 1; layer < layerCount(scene.objects[object]); ++layer) {
    settings.layers.push_back(layerSettings(scene, object, layer));
  }
  return settings;
}

std::string freeLayerName(const SceneObject& object, std::string_view wanted) {
  std::string name(wanted);
  for (int number = 2; findLayer(object, name); ++number)
    name = fmt::format("{} {}", wanted, number);
  return name;
}

void addLayer(SceneObject& object, std::string_view name) {
  checkNewName(object, name);
  if (layerCount(object) == kMaxLayers) {
    fail("{} has {} layers, which is the limit. Remove one.", object.name, kMaxLayers);
  }
  object.layers.push_back({std::string(name)});
}

void duplicateLayer(Scene& scene, std::size_t object, std::size_t layer, std::string_view name) {
  SceneObject& owner = scene.objects.at(object);
  const FurSettings fur = layerSettings(scene, object, layer);
  addLayer(owner, name);
  SceneLayer& copy = owner.layers.back();
  copy.paint = paintOf(owner, layer);
  for (const Setting& setting : settingsTable()) {
    if (setting.group() == "fur" && setting.get(fur) != setting.defaultValue) {
      copy.values[setting.key] = setting.get(fur);
    }
  }
  putTracks(scene, object, owner.layers.size(), tracksOf(scene, object, layer));
}

void renameLayer(Scene& scene, std::size_t object, std::size_t layer, std::string_view name) {
  SceneObject& owner = scene.objects.at(object);
  if (name == layerName(owner, layer)) return;
  refuseCoat(layer, "renamed");
  checkNewName(owner, name);
  const Tracks tracks = takeTracks(scene, object, layer);
  std::string& exported = scene.settings.exports.layer;
  if (object == kSubject && exported == layerName(owner, layer)) exported = name;
  owner.layers[layer - 1].name = name;
  putTracks(scene, object, layer, tracks);
}

void removeLayer(Scene& scene, std::size_t object, std::size_t layer) {
  refuseCoat(layer, "removed");
  SceneObject& owner = scene.objects.at(object);
  takeTracks(scene, object, layer);
  std::string& exported = scene.settings.exports.layer;
  if (object == kSubject && exported == layerName(owner, layer)) exported.clear();
  owner.layers.erase(owner.layers.begin() + static_cast<std::ptrdiff_t>(layer - 1));
}

}  // namespace pelage
