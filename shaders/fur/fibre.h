#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

// These are Blender's defaults for Principled Hair.
const float kFibreIndex = 1.55f;  // of refraction
const vec4 kLobeShifts =
    0.035f * vec4(2, -1, -4, 0);                   // radians, from a cuticle tilted by 2 degrees
const vec4 kLobeVariances = vec4(1, 0.25f, 4, 4);  // times the R lobe's

const uint kFibreTableUnit = 0;
const float kLeastRadialRoughness = 0.3f;
// The cosine of the eye's angle from the normal plane, that of half the azimuth, and the radial
// roughness. Each runs between the middles of the outermost texels.
const ivec3 kFibreTableSize = ivec3(12, 32, 8);

SHARED_END
