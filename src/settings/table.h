#pragma once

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

}  // namespace pelage
