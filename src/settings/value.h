#pragma once

#include <glm/glm.hpp>
#include <string>
#include <variant>

#include "core/colour.h"

namespace pelage {

// A setting's value. Enumerations and paths are text; monostate is "auto".
using Value = std::variant<std::monostate, bool, int, float, glm::vec3, Colour, std::string>;

// As --set takes it, whatever the locale. Reading it back gives the same value.
std::string formatValue(const Value& value);

}  // namespace pelage
