#include "settings/presets.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/files.h"
#include "settings/scene_file.h"
#include "settings/scene_paths.h"
#include "settings/table.h"

namespace pelage {
namespace {

constexpr float kPresetModelSize = 2;  // m

}  // namespace

std::vector<std::string> furPresets() {
  return builtinTomlNames("presets/");
}

std::map<const Setting*, Value> presetValues(const std::string& name, float modelSize) {
  std::map<const Setting*, Value> values;
  if (name == "none") return values;
  for (const std::string& preset : furPresets()) {
    const Scene coat = loadScene(fmt::format("{}presets/{}.toml", kBuiltinPrefix, preset));
    for (const Setting& setting : settingsTable()) {
      const Value value = setting.get(coat.settings);
      if (value == setting.defaultValue) continue;
      values.emplace(&setting, setting.defaultValue);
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

}  // namespace pelage
