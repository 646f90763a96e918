#pragma once

#include "groom/lattice.h"
#include "groom/survey.h"

namespace pelage {

// How far each place is from the small things that long fur would hide, such as eyes, a nose or
// claws: 0 on them, and 1 where they no longer matter. Empty if there are none.
Lattice<float> measureClearance(const Skin& skin, const Survey& survey, glm::vec3 up);

}  // namespace pelage
