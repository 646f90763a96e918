#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "settings/setting.h"

namespace pelage {

// The one table behind --set, help, scene files, the panels and the reference page. Its rows are
// written in settings/rows, and those of one group are adjacent.
std::span<const Setting> settingsTable();

// The row of a key such as "fur.length", or null. Does not allocate.
const Setting* findSetting(std::string_view key);

// The same, but an unknown key is an Error that names the nearest real one.
const Setting& settingNamed(std::string_view key);

// Whether the two differ in a setting that invalidates the rest shape. Settings are compared in
// their scene-wide keys, ObjectSettings in all but fur.*, and FurSettings in those.
template <class Part>
bool restShapeDiffers(const Part& a, const Part& b) {
  const auto differs = [&](const Setting& row) {
    const bool held =
        std::is_same_v<Part, Settings>
            ? !row.perObject
            : row.perObject && (row.group() == "fur") == std::is_same_v<Part, FurSettings>;
    return held && row.invalidates >= Invalidates::RestShape && row.get(a) != row.get(b);
  };
  return a != b && std::ranges::any_of(settingsTable(), differs);
}

}  // namespace pelage
