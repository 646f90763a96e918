#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/atomic_file.h"
#include "settings/dab_text.h"
#include "settings/scene_file.h"
#include "settings/scene_keys.h"
#include "settings/scene_paths.h"
#include "settings/table.h"
#include "settings/toml_text.h"

namespace pelage {
namespace {

std::string tomlName(const std::string& name) {
  const auto plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-';
  };
  return std::all_of(name.begin(), name.end(), plain) ? name : tomlString(name);
}

std::string tomlVector(glm::vec3 v) {
  return fmt::format("[{}, {}, {}]", v.x, v.y, v.z);
}

std::string tomlValue(const Setting& setting, const Value& value, const std::string& sceneFile) {
  std::string text = formatValue(value);
  if (namesFile(setting, value)) {
    const std::string path = pathForSceneFile(sceneFile, text);
    return tomlString(namesFile(setting, path) ? path : "./" + path);
  }
  if (std::holds_alternative<std::string>(value) || std::holds_alternative<std::monostate>(value) ||
      text.starts_with('#')) {
    return tomlString(text);
  }
  if (const auto* vector = std::get_if<glm::vec3>(&value)) return tomlVector(*vector);
  if (const auto* colour = std::get_if<Colour>(&value)) return tomlVector(colour->srgb);
  return text;
}

std::string settingsText(const Settings& settings, const std::string& sceneFile) {
  std::map<std::string_view, std::string> groups;
  for (const Setting& setting : settingsTable()) {
    const Value value = setting.get(settings);
    if (value == setting.defaultValue) continue;
    groups[setting.group()] +=
        fmt::format("{} = {}\n", setting.key.substr(setting.group().size() + 1),
                    tomlValue(setting, value, sceneFile));
  }
  std::string text;
  for (const auto& [group, lines] : groups) text += fmt::format("\n[{}]\n{}", group, lines);
  return text;
}

std::string keyframesText(const Scene& scene, const std::string& sceneFile) {
  if (scene.keyframes.empty()) return {};
  std::string text = "\n[keyframes]\n";
  for (const auto& [key, track] : scene.keyframes) {
    const Setting& setting = *resolveKey(scene, key).setting;
    text += tomlString(key) + " = [\n";
    for (const auto& [time, value] : track) {
      text += fmt::format("  [{}, {}],\n", time, tomlValue(setting, value, sceneFile));
    }
    text += "]\n";
  }
  return text;
}

std::string valuesText(const std::map<std::string, Value>& values, const std::vector<Dab>& paint,
                       const std::string& sceneFile) {
  std::string text;
  for (const auto& [key, value] : values) {
    text += fmt::format("{} = {}\n", key, tomlValue(settingNamed(key), value, sceneFile));
  }
  if (paint.empty()) return text;
  text += "paint = [\n";
  for (const Dab& dab : paint) text += dabText(dab);
  return text + "]\n";
}

std::string objectText(const SceneObject& object, const std::string& sceneFile) {
  std::string text = fmt::format("\n[object.{}]\nfile = {}\n", tomlName(object.name),
                                 tomlString(pathForSceneFile(sceneFile, object.model)));
  if (!object.uses.empty())
    text += fmt::format("uses = [\"{}\"]\n", fmt::join(object.uses, "\", \""));
  text += valuesText(object.overrides, object.paint, sceneFile);
  for (const SceneLayer& layer : object.layers) {
    text += fmt::format("\n[object.{}.layer.{}]\n", tomlName(object.name), tomlName(layer.name));
    text += valuesText(layer.values, layer.paint, sceneFile);
  }
  return text;
}

}  // namespace

std::string sceneText(const Scene& scene, const std::string& path) {
  std::string text = fmt::format("# A Pelage scene.\nformat = {}\n", kSceneFormat);
  text += settingsText(scene.settings, path) + keyframesText(scene, path);
  for (const SceneObject& object : scene.objects) text += objectText(object, path);
  return text;
}

std::string quotedForScene(const std::string& text) {
  return tomlString(text);
}

void saveScene(const Scene& scene, const std::string& path) {
  writeFile(path, sceneText(scene, path));
}

}  // namespace pelage
