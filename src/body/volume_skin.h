#pragma once

#include "body/field_builder.h"
#include "render/light_volume.h"

namespace pelage {

// The surfels of a model's parts that stop all light.
Surfels opaqueSurfels(const Model& model);

// Adds a posed mesh to a volume's matter, unless its surfels are too far apart for that one.
// `restScale` is the metres in one of the model's units.
void splatSkin(const PosedBuffers& mesh, const Surfels& surfels, float restScale,
               const LightVolume& volume);

}  // namespace pelage
