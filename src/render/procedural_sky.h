// The light of a scene with no environment. This is no physical model: every colour (linear RGB)
// and weight is chosen by eye, and follows the sun's height.
#pragma once

#include <vector>

#include "render/fill_lights.h"

namespace pelage {

// Sets the colours that render/sky.glsl reads, from the block's sun.
void describeSky(glsl::Light& light);

// The studio's or the sky's light and the ground's bounce, from even directions.
std::vector<SoftLight> proceduralFills(const glsl::Light& light, bool hasGround);

}  // namespace pelage
