#pragma once

#include <glm/glm.hpp>

namespace pelage {

enum class Brush { Grow, Shave, Lengthen, Shorten, Comb };

// One touch of a brush. It lives in the model's own units and rest pose, so it needs no UVs.
struct Dab {
  Brush brush = Brush::Shave;
  glm::vec3 centre{0};
  glm::vec3 normal{0, 1, 0};  // skin that faces away from this is left alone
  glm::vec3 direction{0};     // of a comb
  float radius = 0;
  float strength = 1;
  float falloff = 0.5f;  // share of the radius over which it fades

  bool operator==(const Dab&) const = default;
};

}  // namespace pelage
