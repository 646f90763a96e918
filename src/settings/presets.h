#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "settings/scene.h"
#include "settings/setting.h"

namespace pelage {

inline constexpr std::string_view kPresetKey = "fur.preset";

inline constexpr std::string_view kGroomKey = "fur.groom";

// The scene that a model opens in, with no objects: assets/first_look.toml.
const Scene& firstLook();

// "bear", "fox" and so on: the files of assets/presets.
std::vector<std::string> furPresets();

using PresetValues = std::map<const Setting*, Value>;

// What a preset sets on `wearer`: lengths that suit its size, a width that gives the preset's cover
// at its count, and colours that give way to the model's own. Every preset sets the same keys, so
// that one leaves no trace of another; but only one that names the count or a key of the roots sets
// those. Empty for "none".
PresetValues presetValues(const std::string& name, const ObjectSettings& wearer);

// An object's settings, with the fur of one of its layers.
ObjectSettings wearerOf(const Scene& scene, std::size_t object, std::size_t layer);

// The same as presetValues, fitted only to a size in metres, which is what a scene file of format 1
// means by it.
PresetValues plainPresetValues(const std::string& name, float modelSize);

}  // namespace pelage
