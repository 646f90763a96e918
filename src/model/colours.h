#pragma once

#include "model/model.h"

namespace pelage {

// Whether anyone chose colours for it. One light grey all over is what modellers and exporters give
// a mesh that has none.
bool hasColours(const Model& model);

}  // namespace pelage
