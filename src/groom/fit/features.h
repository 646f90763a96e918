#pragma once

#include "groom/fit/surface_metrics.h"
#include "groom/lattice.h"

namespace pelage {

// How far each place is from the small things that long fur would hide, such as eyes, a nose or
// claws: 0 on them, and 1 where they no longer matter. Empty if there are none.
Lattice<float> measureClearance(const RestSurface& surface, const SurfaceMetrics& metrics,
                                glm::vec3 up);

}  // namespace pelage
