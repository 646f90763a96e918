#pragma once

#include "model/pose.h"

namespace pelage {

// Pose `index` of an endless series that takes the model's clips in turn, and spreads evenly over
// each. The model must have a clip.
Pose poseAmongClips(const Model& model, std::size_t index);

}  // namespace pelage
