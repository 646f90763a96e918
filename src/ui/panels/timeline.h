#pragma once

#include "ui/panels/workspace.h"

namespace pelage {

// The bar under the view: play, scrub, clip and speed.
void drawTimeline(Workspace& workspace, const Area& area);

}  // namespace pelage
