#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "settings/presets.h"

namespace pelage {

inline constexpr std::string_view kSwayPresetKey = "sway.preset";

// A whole sway material and its surface.kind, for a model of that size in metres. Every preset sets
// the same keys, so that one leaves no trace of another. Empty for "none".
PresetValues swayPresetValues(const std::string& name, float modelSize);

// The objects that sway, but just as much in any wind.
std::vector<std::size_t> swayingWithoutWind(const Scene& scene);

}  // namespace pelage
