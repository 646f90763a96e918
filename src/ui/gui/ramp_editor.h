#pragma once

#include <optional>

#include "settings/ramp.h"

namespace pelage {

// A bar that shows the ramp, and opens an editor of its stops. Gives the ramp when that changes it.
std::optional<Ramp> rampEditor(const char* name, Ramp ramp);

}  // namespace pelage
