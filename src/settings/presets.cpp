#include "settings/presets.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/files.h"
#include "settings/layers.h"
#include "settings/scene_file.h"
#include "settings/scene_paths.h"
#include "settings/table.h"

namespace pelage {
namespace {

constexpr float kPresetModelSize = 2;  // m
constexpr float kPresetCount = 1e6f;
// Length over width. A strand stubbier than this reads as a scale, and a thin coat looks better.
constexpr float kLeastAspect = 8;

// The others are the user's own choice, unless the preset that they choose depends on them.
bool isOfEveryPreset(const Setting& setting) {
  return setting.invalidates != Invalidates::Assets && setting.key != "fur.count";
}

// Each preset's file, read once.
const std::map<std::string, Settings>& presetFiles() {
  static const auto files = [] {
    std::map<std::string, Settings> read;
    for (const std::string& name : furPresets()) {
      read[name] = loadScene(fmt::format("{}presets/{}.toml", kBuiltinPrefix, name)).settings;
    }
    return read;
  }();
  return files;
}

}  // namespace

const Scene& firstLook() {
  static const Scene scene = loadScene(fmt::format("{}first_look.toml", kBuiltinPrefix));
  return scene;
}

std::vector<std::string> furPresets() {
  return builtinTomlNames("presets/");
}

PresetValues plainPresetValues(const std::string& name, float modelSize) {
  PresetValues values;
  if (name == "none") return values;
  for (const auto& [preset, coat] : presetFiles()) {
    for (const Setting& setting : settingsTable()) {
      const Value value = setting.get(coat);
      if (value == setting.defaultValue) continue;
      if (isOfEveryPreset(setting)) values.emplace(&setting, setting.defaultValue);
      if (preset == name) values[&setting] = value;
    }
  }
  for (auto& [setting, value] : values) {
    if (setting->unit != "m" || setting->type != SettingType::Float) continue;
    const double scaled = std::get<float>(value) * (modelSize / kPresetModelSize);
    value = static_cast<float>(std::clamp(scaled, setting->min, setting->max));
  }
  return values;
}

ObjectSettings wearerOf(const Scene& scene, std::size_t object, std::size_t layer) {
  ObjectSettings wearer = objectSettings(scene, object);
  wearer.fur = layerSettings(scene, object, layer);
  return wearer;
}

PresetValues presetValues(const std::string& name, const ObjectSettings& wearer) {
  PresetValues values = plainPresetValues(name, wearer.model.size);
  if (values.empty()) return values;
  // One with its own count is a few hairs, which are not meant to cover or match the skin.
  if (const Setting* count = &settingNamed("fur.count"); values.contains(count)) {
    if (count->get(wearer) != count->defaultValue) values.erase(count);
    return values;
  }
  auto& colouring = std::get<std::string>(values.at(&settingNamed("fur.colouring")));
  if (colouring != "surface") colouring = "surface-or-" + colouring;
  if (wearer.fur.count == 0) return values;

  // Cover goes as count times width.
  const Setting& widthRow = settingNamed("fur.width");
  auto& width = std::get<float>(values.at(&widthRow));
  const float length = std::get<float>(values.at(&settingNamed("fur.length")));
  const float widest = std::min(length / kLeastAspect, static_cast<float>(widthRow.max));
  width = std::min(width * (kPresetCount / static_cast<float>(wearer.fur.count)),
                   std::max(widest, width));
  return values;
}

}  // namespace pelage
