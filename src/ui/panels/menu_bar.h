#pragma once

#include "ui/panels/workspace.h"

namespace pelage {

// Returns its height.
float drawMenuBar(Workspace& workspace);

// Carries out the command, if any, whose keys have just been pressed.
void takeShortcuts(Workspace& workspace);

// The list of keys and buttons, while Workspace::helpShown.
void drawHelp(Workspace& workspace, const Area& view);

}  // namespace pelage
