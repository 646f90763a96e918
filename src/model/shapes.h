#pragma once

#include <optional>
#include <string_view>

#include "model/model.h"

namespace pelage {

// The shape that "builtin:NAME" stands for, if NAME is one. A new shape is a function that returns
// finishModel(its mesh), and a row of the table in shapes.cpp.
std::optional<Model> makeShape(std::string_view name, int subdivisions);

}  // namespace pelage
