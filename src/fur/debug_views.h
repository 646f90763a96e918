#pragma once

#include "body/distance_field.h"
#include "fur/fur_layer.h"
#include "settings/render_settings.h"

namespace pelage {

// One of the views that show how fur works, as points and lines. It is part of a pass, which has
// bound its ViewContext.
void drawFurMarks(const PosedLayer& posed, const Colliders& colliders, FurView view);

}  // namespace pelage
