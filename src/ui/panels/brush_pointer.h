#pragma once

#include "ui/panels/workspace.h"

// What the pointer does in the view while it holds a brush.
namespace pelage {

// While the button is down. It follows every move since the last frame.
void paintWithPointer(Workspace& workspace, const Area& view, bool justPressed);

// While it is over the view: draws the cursor, and takes the eyedropper's key.
void hoverWithBrush(Workspace& workspace, const Area& view);

}  // namespace pelage
