#pragma once

#include <glm/glm.hpp>

namespace pelage {

// A local jet of air, added to the wind.
struct Puff {
  glm::vec3 centre{0};    // m
  glm::vec3 velocity{0};  // m/s at the centre
  float radius = 1;       // m
};

}  // namespace pelage
