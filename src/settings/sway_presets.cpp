#include "settings/sway_presets.h"

#include <algorithm>
#include <cmath>

#include "core/files.h"
#include "settings/scene_file.h"
#include "settings/scene_keys.h"
#include "settings/table.h"

namespace pelage {
namespace {

constexpr float kSwayPresetSize = 2;  // m

bool isOfSwayPresets(const Setting& setting) {
  const bool usersOwn = setting.key == "sway.parts" || setting.key == "sway.rigid" ||
                        setting.type == SettingType::Path || !setting.offset;
  return setting.key == "surface.kind" || (setting.group() == "sway" && !usersOwn);
}

}  // namespace

PresetValues swayPresetValues(const std::string& name, float modelSize) {
  PresetValues values;
  if (name == "none") return values;
  Settings preset = loadScene(fmt::format("{}sways/{}.toml", kBuiltinPrefix, name)).settings;
  // Under gravity, a thing four times as large swings half as fast.
  const float scale = modelSize / kSwayPresetSize;
  preset.sway.amplitude *= scale;
  preset.sway.frequency /= scale;
  preset.sway.speed /= std::sqrt(scale);
  for (const Setting& setting : settingsTable()) {
    if (!isOfSwayPresets(setting)) continue;
    Value& value = values[&setting] = setting.get(preset);
    if (float* number = std::get_if<float>(&value)) {
      *number =
          std::clamp(*number, static_cast<float>(setting.min), static_cast<float>(setting.max));
    }
  }
  return values;
}

std::vector<std::size_t> swayingWithoutWind(const Scene& scene) {
  std::vector<std::size_t> found;
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    const SwaySettings sway = inEffect(objectSettings(scene, object).sway);
    const auto keyed = [&](std::string_view key) {
      return keyframesOf(scene, objectKey(scene.objects[object], settingNamed(key))) != nullptr;
    };
    const bool sways = sway.amplitude != 0 || keyed("sway.amplitude");
    if (sways && sway.wind == 0 && sway.sag == 0 && !keyed("sway.wind")) found.push_back(object);
  }
  return found;
}

}  // namespace pelage
