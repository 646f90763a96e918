#pragma once

#include "model/model.h"

namespace pelage {

// Makes a whole Model of one that has at least vertices and triangles. It supplies whatever is
// missing of material, part, node, joint, influences and morph ranges; turns triangles to face
// outward; and computes smooth normals and each joint's reach.
//
// A vertex whose normal is zero is given one: smooth, or the face's own where the two differ by
// more than `creaseDegrees`, for which the vertex is split. Nothing else changes the vertex order.
Model finishModel(Model model, float creaseDegrees = 40);

}  // namespace pelage
