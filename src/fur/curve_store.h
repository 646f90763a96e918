#pragma once

#include "gpu/buffer.h"
#include "groom/groom.h"
#include "settings/fur_settings.h"

namespace pelage {

// A groom's curves as fur/hair/style.glsl reads them. Empty if its strands are grown.
Buffer<glm::uvec2> uploadCurves(const Groom& groom);
std::size_t curveBytes(const Groom& groom);

// The settings as they act on a groom of curves, on a model with `restScale` metres to a unit. The
// file gives the count and the lengths. It also gives whatever else it can, of those settings that
// are left at their defaults: so its curves are as they were made, until a setting says otherwise.
FurSettings withCurves(FurSettings fur, const BoundCurves& curves, float restScale);

}  // namespace pelage
