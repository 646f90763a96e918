#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "settings/setting.h"

namespace pelage {

inline constexpr std::string_view kPresetKey = "fur.preset";

// "bear", "fox" and so on: the files of assets/presets.
std::vector<std::string> furPresets();

// What a preset sets on a model `modelSize` metres long. Every preset sets the same keys, so that
// one leaves no trace of another. Empty for "none".
std::map<const Setting*, Value> presetValues(const std::string& name, float modelSize);

}  // namespace pelage
