#pragma once

#include "wind/field.h"

namespace pelage {

// `wave` is in rad/m and `phase` in rad.
inline void setLane(glsl::PlaneWaves& waves, int lane, glm::vec3 wave, float phase) {
  waves.x[lane] = wave.x;
  waves.y[lane] = wave.y;
  waves.z[lane] = wave.z;
  waves.phase[lane] = phase;
}

}  // namespace pelage
