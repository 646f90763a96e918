#pragma once

#include "ui/panels/workspace.h"

namespace pelage {

// The object that sway settings go to first.
std::size_t swayingObject(const Workspace& workspace);

// The row that chooses sway.preset.
void drawSwayPreset(Workspace& workspace);

// Says so, with a button that mends it, where something sways but ignores the wind's strength.
void drawWindCoupling(Workspace& workspace);

}  // namespace pelage
