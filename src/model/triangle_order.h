#pragma once

#include "model/model.h"

namespace pelage {

// Reorders the triangles within each large part so that neighbours follow each other, and the GPU
// shades most vertices once.
void orderTrianglesForDrawing(Model& model);

}  // namespace pelage
