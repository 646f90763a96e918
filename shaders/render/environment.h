#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

// Level i of an environment's reflections is for a roughness of (i / last)^kRoughnessPower, which
// keeps a texel under half as wide as the lobe.
const int kReflectionLevels = 6;
const float kRoughnessPower = 1.5f;

SHARED_END
