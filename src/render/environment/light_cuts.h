// Turning an equirectangular picture into a few lights.
#pragma once

#include <vector>

#include "core/hdr_image.h"
#include "render/fill_lights.h"

namespace pelage {

// Takes the brightest compact light out of the picture. Its irradiance is 0 if there is none.
SoftLight extractKeyLight(HdrImage& picture);

// At most `count` lights, which together have all the light of the picture or of its upper half.
std::vector<SoftLight> cutIntoLights(const HdrImage& picture, int count, bool upperHalf);

}  // namespace pelage
