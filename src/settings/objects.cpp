#include "settings/objects.h"

#include <algorithm>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "core/utf8.h"
#include "settings/layers.h"
#include "settings/names.h"
#include "settings/scene_file.h"
#include "settings/scene_keys.h"
#include "settings/table.h"

namespace pelage {
namespace {

using KeyframesByKey = decltype(Scene::keyframes);

void requireRoomFor(const Scene& scene, std::size_t more) {
  if (scene.objects.size() + more <= kMaxObjects) return;
  fail("the scene would have {} objects, and the limit is {}. Delete some, or merge some models.",
       scene.objects.size() + more, kMaxObjects);
}

std::string keyPrefixOf(std::string_view object) {
  return fmt::format("object.{}.", object);
}

// Those of one object and its layers, under the name `as`.
KeyframesByKey ownTracks(const Scene& scene, std::size_t object, std::string_view as) {
  const std::string prefix = keyPrefixOf(scene.objects[object].name);
  KeyframesByKey tracks;
  for (const auto& [key, track] : scene.keyframes) {
    if (key.starts_with(prefix)) tracks[keyPrefixOf(as) + key.substr(prefix.size())] = track;
  }
  return tracks;
}

void eraseOwnTracks(Scene& scene, std::size_t object) {
  const std::string prefix = keyPrefixOf(scene.objects[object].name);
  std::erase_if(scene.keyframes,
                [&](const auto& entry) { return entry.first.starts_with(prefix); });
}

// Which objects a bare key goes to changes with the list, so those that follow one now get a copy.
void pinBareTracks(Scene& scene) {
  for (const auto& [key, track] : KeyframesByKey(scene.keyframes)) {
    const Setting* setting = findSetting(key);
    if (setting == nullptr || !setting->perObject) continue;
    for (std::size_t object = 0; object < scene.objects.size(); ++object) {
      if (!reaches(scene, *setting, object)) continue;
      scene.keyframes.emplace(objectKey(scene.objects[object], *setting), track);
    }
    const bool movesGrass =
        setting->group() == "sway" && scene.settings.ground.kind == GroundKind::Meadow;
    if (!movesGrass) scene.keyframes.erase(key);
  }
}

void replaceEvery(std::string& text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

// export.layer names a layer of the subject, whichever that is.
void forgetMissingExportLayer(Scene& scene) {
  std::string& exported = scene.settings.exports.layer;
  if (!findLayer(scene.objects[kSubject], exported)) exported.clear();
}

}  // namespace

std::optional<std::size_t> findObject(const Scene& scene, std::string_view name) {
  const auto found = std::ranges::find(scene.objects, name, &SceneObject::name);
  if (found == scene.objects.end()) return {};
  return found - scene.objects.begin();
}

std::string freeObjectName(const Scene& scene, std::string_view wanted) {
  std::string stem(trimmed(isUtf8(wanted) ? std::string(wanted) : escapeBytes(wanted)));
  std::ranges::replace_if(stem, breaksName, '_');
  if (stem.empty()) stem = "object";
  if (!findObject(scene, stem)) return stem;
  // The copy of "fox 2" is "fox 3".
  const std::size_t space = stem.find_last_not_of("0123456789");
  if (space != stem.npos && stem[space] == ' ') stem.resize(space);
  for (int number = 2;; ++number) {
    std::string name = fmt::format("{} {}", stem, number);
    if (!findObject(scene, name)) return name;
  }
}

std::string objectNameFor(const std::string& path) {
  return freeObjectName({}, utf8FromPath(pathFromUtf8(path).stem()));
}

const std::vector<SceneObject>& builtinShapes() {
  static const std::vector<SceneObject> shapes =
      loadScene(fmt::format("{}shapes.toml", kBuiltinPrefix)).objects;
  return shapes;
}

Scene openObjects(const std::string& input) {
  const auto shape = std::ranges::find(builtinShapes(), input, &SceneObject::model);
  if (shape != builtinShapes().end()) return {.objects = {*shape}};
  Scene scene = openScene(input);
  if (scene.objects.empty()) fail("{}: has no object to add.", input);
  if (isFile(input) && extensionOf(input) != ".toml") {
    scene.objects[kSubject].name = objectNameFor(input);
  }
  return scene;
}

void appendObjects(Scene& scene, Scene from) {
  requireRoomFor(scene, from.objects.size());
  pinBareTracks(scene);
  pinBareTracks(from);
  for (std::size_t index = 0; index < from.objects.size(); ++index) {
    SceneObject object = from.objects[index];
    object.name = freeObjectName(scene, object.name);
    for (const Setting& setting : settingsTable()) {
      if (!setting.perObject || setting.get(from.settings) == setting.get(scene.settings)) continue;
      object.overrides.emplace(setting.key, setting.get(from.settings));
    }
    scene.keyframes.merge(ownTracks(from, index, object.name));
    scene.objects.push_back(std::move(object));
  }
}

void duplicateObject(Scene& scene, std::size_t object) {
  requireRoomFor(scene, 1);
  pinBareTracks(scene);
  SceneObject copy = scene.objects.at(object);
  copy.name = freeObjectName(scene, copy.name);
  scene.keyframes.merge(ownTracks(scene, object, copy.name));
  scene.objects.push_back(std::move(copy));
}

void renameObject(Scene& scene, std::size_t object, std::string_view name) {
  std::string& own = scene.objects.at(object).name;
  if (name == own) return;
  checkName(name, "an object");
  if (findObject(scene, name))
    fail("there is already an object called {}. Choose another name.", name);
  KeyframesByKey tracks = ownTracks(scene, object, name);
  eraseOwnTracks(scene, object);
  scene.keyframes.merge(tracks);
  RecordSettings& record = scene.settings.record;
  for (std::string* keys : {&record.a, &record.b, &record.values}) {
    replaceEvery(*keys, keyPrefixOf(own), keyPrefixOf(name));
  }
  own = name;
}

void removeObject(Scene& scene, std::size_t object) {
  if (scene.objects.size() == 1) {
    fail("{} is the scene's only object. Add another before you delete it, or hide it.",
         scene.objects[0].name);
  }
  pinBareTracks(scene);
  eraseOwnTracks(scene, object);
  scene.objects.erase(scene.objects.begin() + static_cast<std::ptrdiff_t>(object));
  forgetMissingExportLayer(scene);
}

void makeSubject(Scene& scene, std::size_t object) {
  if (object == kSubject) return;
  pinBareTracks(scene);
  const auto moved = scene.objects.begin() + static_cast<std::ptrdiff_t>(object);
  std::rotate(scene.objects.begin(), moved, moved + 1);
  forgetMissingExportLayer(scene);
}

void shiftObject(Scene& scene, std::size_t object, glm::vec3 offset) {
  const Setting& position = settingNamed("model.position");
  const auto shifted = [&](const Value& value) {
    return glm::clamp(std::get<glm::vec3>(value) + offset, static_cast<float>(position.min),
                      static_cast<float>(position.max));
  };
  pinBareTracks(scene);
  const glm::vec3 moved = shifted(objectValue(scene, object, position));
  scene.objects[object].overrides[position.key] = moved;
  const auto track = scene.keyframes.find(objectKey(scene.objects[object], position));
  if (track == scene.keyframes.end()) return;
  for (Keyframe& frame : track->second) frame.value = shifted(frame.value);
}

void forgetModelNames(Scene& scene, std::size_t object) {
  for (const Setting& setting : settingsTable()) {
    if (!setting.perObject || setting.type != SettingType::Text || setting.ramp) continue;
    const std::size_t layers = setting.group() == "fur" ? layerCount(scene.objects[object]) : 1;
    for (std::size_t layer = 0; layer < layers; ++layer) {
      const std::string key = layerKey(scene.objects[object], layer, setting);
      if (valueOf(scene, key) == setting.defaultValue && keyframesOf(scene, key) == nullptr)
        continue;
      setValue(scene, key, setting.defaultValue);
    }
  }
}

}  // namespace pelage
