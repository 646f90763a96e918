#include "settings/scene_keys.h"

#include "core/error.h"
#include "core/words.h"
#include "settings/layers.h"
#include "settings/table.h"

namespace pelage {
namespace {

constexpr std::string_view kObjectPrefix = "object.";
constexpr std::string_view kLayerPrefix = "layer.";

std::size_t objectNamed(const Scene& scene, std::string_view name, std::string_view key) {
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    if (scene.objects[i].name == name) return i;
  }
  if (scene.objects.empty()) fail("{:.200}: the scene has no objects. Use a bare key.", key);
  std::vector<std::string> names;
  for (const SceneObject& object : scene.objects) names.push_back(object.name);
  fail("{:.200}: the scene has no such object. Did you mean {}?", key, nearestWord(name, names));
}

bool usesFeature(const Scene& scene, std::size_t object, const Setting& featureSwitch) {
  return !isOff(objectValue(scene, object, featureSwitch)) ||
         scene.objects[object].uses.contains(std::string(featureSwitch.group()));
}

// Takes "PREFIX.NAME." off the front of `rest`, and gives the name.
std::string_view takeName(std::string_view& rest, std::string_view prefix, std::string_view key) {
  const std::size_t dot = rest.find('.', prefix.size());
  if (dot == std::string_view::npos || dot == prefix.size()) {
    fail("{:.200}: names no setting. Write it as {}NAME.fur.length.", key, prefix);
  }
  const std::string_view name = rest.substr(prefix.size(), dot - prefix.size());
  rest.remove_prefix(dot + 1);
  return name;
}

SceneKey resolveLayerKey(const Scene& scene, std::size_t object, std::string_view rest,
                         std::string_view key) {
  if (scene.objects.empty()) fail("{:.200}: the scene has no objects to put a layer on.", key);
  std::string_view name = takeName(rest, kLayerPrefix, key);
  if (name == "fur" && findSetting(key.substr(key.size() - rest.size() - name.size() - 1))) {
    fail("{:.200}: names no layer. Write it as layer.NAME.fur.{}.", key, rest);
  }
  const Setting& setting = settingNamed(rest);
  if (setting.group() != "fur") {
    fail("{:.200}: a layer has only fur keys. Set {} without the layer.", key, setting.key);
  }
  const SceneObject& owner = scene.objects[object];
  // A scene file puts quotes round a name with spaces.
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"') && !findLayer(owner, name))
    name = name.substr(1, name.size() - 2);
  if (const auto layer = findLayer(owner, name)) return {&setting, object, *layer};
  return {&setting, object, layerCount(owner), name};
}

}  // namespace

SceneKey resolveKey(const Scene& scene, std::string_view key) {
  if (key.starts_with(kLayerPrefix)) return resolveLayerKey(scene, kSubject, key, key);
  if (!key.starts_with(kObjectPrefix)) return {&settingNamed(key)};
  std::string_view rest = key;
  const std::size_t object = objectNamed(scene, takeName(rest, kObjectPrefix, key), key);
  if (rest.starts_with(kLayerPrefix)) return resolveLayerKey(scene, object, rest, key);
  const Setting& setting = settingNamed(rest);
  if (!setting.perObject) {
    fail("{}: belongs to the whole scene, not to an object. Set {} instead.", key, setting.key);
  }
  return {&setting, object};
}

std::string layerKey(const SceneObject& object, std::size_t layer, const Setting& setting) {
  if (layer == kCoat) return objectKey(object, setting);
  return fmt::format("{}{}.{}{}.{}", kObjectPrefix, object.name, kLayerPrefix,
                     layerName(object, layer), setting.key);
}

std::string objectKey(const SceneObject& object, const Setting& setting) {
  return fmt::format("{}{}.{}", kObjectPrefix, object.name, setting.key);
}

Value objectValue(const Scene& scene, std::size_t object, const Setting& setting) {
  const auto& overrides = scene.objects.at(object).overrides;
  const auto found = overrides.find(setting.key);
  return found == overrides.end() ? setting.get(scene.settings) : found->second;
}

const Setting* switchOf(const Setting& setting) {
  if (setting.group() == "fur") return findSetting("fur.count");
  if (setting.group() == "sway") return findSetting("sway.amplitude");
  return nullptr;
}

bool isOff(const Value& amount) {
  return amount == Value(0) || amount == Value(0.f);
}

bool reaches(const Scene& scene, const Setting& setting, std::size_t object) {
  if (!setting.perObject) return false;
  if (const Setting* featureSwitch = switchOf(setting)) {
    if (usesFeature(scene, object, *featureSwitch)) return true;
    if (object != kSubject) return false;
    // Grass sways too, so a subject that was told to keep still in a meadow does.
    if (setting.group() == "sway" && scene.settings.ground.kind == GroundKind::Meadow &&
        scene.objects[kSubject].overrides.contains(featureSwitch->key)) {
      return false;
    }
    for (std::size_t other = 1; other < scene.objects.size(); ++other) {
      if (usesFeature(scene, other, *featureSwitch)) return false;
    }
  }
  return object == kSubject;
}

std::optional<std::size_t> firstReached(const Scene& scene, const Setting& setting) {
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    if (reaches(scene, setting, object)) return object;
  }
  return {};
}

}  // namespace pelage
