#pragma once

#include <functional>

#include "settings/setting.h"
#include "ui/panels/workspace.h"

namespace pelage {

// The key that a control of `setting` sets: the chosen layer's or object's, or else the bare one.
std::string keyFor(const Workspace& workspace, const Setting& setting);

// A whole line for any row of the settings table: label, control, tooltip and reset. An empty
// `label` is made from the key.
void settingRow(Workspace& workspace, const Setting& setting, std::string_view label = {});
void settingRow(Workspace& workspace, std::string_view key, std::string_view label = {});

// A line for each row of the table that is `wanted`.
void settingRows(Workspace& workspace, const std::function<bool(const Setting&)>& wanted);

// The control alone, as wide as the next item.
void settingControl(Workspace& workspace, const Setting& setting);

}  // namespace pelage
