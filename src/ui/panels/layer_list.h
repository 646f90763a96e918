#pragma once

#include "ui/panels/workspace.h"

namespace pelage {

// The chosen object's layers, with what adds, names, hides, duplicates and removes them.
void drawLayerList(Workspace& workspace);

// With more than one layer, chooses the one that fur settings go to.
void drawLayerPicker(Workspace& workspace);

}  // namespace pelage
