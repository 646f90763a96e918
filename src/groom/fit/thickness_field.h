#pragma once

#include "groom/fit/surface_metrics.h"
#include "groom/lattice.h"

namespace pelage {

// Near the skin, w is how stout the body is: 1 on its trunk, and toward 0 on what is thin. xyz runs
// along a limb the way that `comb` leads, and is up to 1 long where there is clearly a limb.
// Empty for what has no inside, such as a sheet. `up` and `comb` are in the model's axes.
Lattice<glm::vec4> measureThickness(const RestSurface& surface, const SurfaceMetrics& metrics,
                                    glm::vec3 up, glm::vec3 comb);

}  // namespace pelage
