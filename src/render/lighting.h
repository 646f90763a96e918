#pragma once

#include "core/bounds.h"
#include "render/light.h"
#include "settings/settings.h"

namespace pelage {

// The light that the settings describe, with no shadows yet.
glsl::Light describeLight(const Settings& settings, const Bounds& subject);

}  // namespace pelage
