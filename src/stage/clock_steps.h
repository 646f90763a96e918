#pragma once

#include <vector>

#include "settings/scene.h"

namespace pelage {

struct ClockStep {
  double seconds = 0;
  double keyedAt = 0;  // s: the time whose settings hold through it
};

// Steps that take the clocks of clips, spins, sways and the wind from 0 to `time`, as playing does.
// They are as short as those of playing only while a keyframe can be changing a rate.
std::vector<ClockStep> clockSteps(const Scene& scene, double time, double stepSeconds);

}  // namespace pelage
