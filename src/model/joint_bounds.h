#pragma once

#include "model/model.h"

namespace pelage {

// Sets each joint's bounds and radius from the vertices that it moves.
void measureJointBounds(Model& model);

}  // namespace pelage
