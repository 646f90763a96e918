#pragma once

#include <vector>

#include "model/model.h"
#include "settings/fur_settings.h"

namespace pelage {

// For each part, whether fur.parts and fur.bald let it grow fur. With neither set, parts named as
// eyes, teeth, claws and the like stay bald, unless there are no others.
std::vector<bool> chooseFurredParts(const Model& model, const GroomSettings& settings);

}  // namespace pelage
