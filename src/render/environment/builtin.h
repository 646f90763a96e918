#pragma once

#include <optional>
#include <string_view>

#include "core/hdr_image.h"

namespace pelage {

// The equirectangular picture of that name, if there is one.
std::optional<HdrImage> builtinEnvironment(std::string_view name);

}  // namespace pelage
