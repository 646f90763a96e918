#pragma once

#include "ui/panels/workspace.h"

namespace pelage {

// The model's parts and materials, each with a tick for being shown and one for the chosen layer's
// fur, and then what has been guessed about the body.
void drawPartList(Workspace& workspace);

}  // namespace pelage
