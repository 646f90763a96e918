#pragma once

#include "model/analysis/shells.h"

namespace pelage {

// Halves the edges of the chosen triangles until none is longer than `longest` in the rest pose, or
// half a million triangles have been added. Their neighbours are split to match, so nothing cracks.
// The shape, and the vertices that were there, stay. `chosen` follows the triangles.
// Returns whether it changed anything; the model's analysis is then out of date.
bool subdivide(Model& model, TriangleMask& chosen, float longest);

}  // namespace pelage
