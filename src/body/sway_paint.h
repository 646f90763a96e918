#pragma once

#include <vector>

#include "model/model.h"
#include "settings/wind_settings.h"

namespace pelage {

// For each vertex, its own sway mask in w, and the mask's gradient over the surface in bind space.
// The shader needs the gradient to sway a vertex's neighbours, and to find the pinned side.
// Masks that are no part of the mesh, and the texture mask with no `texture`, give zeros.
std::vector<glm::vec4> swayPaint(const Model& model, SwayMask mask, const Image* texture);

}  // namespace pelage
