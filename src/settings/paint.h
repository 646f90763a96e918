#pragma once

#include <glm/glm.hpp>

namespace pelage {

// Pin is for the sway, and lies among the coat's dabs. The others are for fur.
enum class Brush {
  Grow,
  Shave,
  Lengthen,
  Shorten,
  Comb,
  Colour,
  Puff,
  Clump,
  Curl,
  Cut,
  Smooth,
  Erase,
  Pin
};

// Times fur.length. Nothing needs more, and it keeps a runaway stroke finite.
inline constexpr float kLongestPaint = 256;

// One touch of a brush. It lives in the model's own units and rest pose, so it needs no UVs.
struct Dab {
  Brush brush = Brush::Shave;
  glm::vec3 centre{0};
  glm::vec3 normal{0, 1, 0};  // skin that faces away from this is left alone
  glm::vec3 direction{0};     // of a comb; for Smooth, the mean comb
  float radius = 0;
  float strength = 1;
  float falloff = 0.5f;  // share of the radius over which it fades
  // Times fur.length: where Lengthen stops, what Cut leaves, and what Smooth tends to.
  float length = 2;
  float along = 0;      // where a comb takes hold of long strands: 0 at the root, 1 at the tip
  glm::vec3 target{0};  // for Colour, in sRGB; for Smooth, the mean puff, clump and curl
  bool invert = false;

  bool operator==(const Dab&) const = default;
};

}  // namespace pelage
