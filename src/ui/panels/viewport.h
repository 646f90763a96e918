#pragma once

#include "ui/panels/gizmo.h"
#include "ui/panels/workspace.h"

namespace pelage {

// Turns the pointer over the picture into actions.
class Viewport {
 public:
  // The picture fills `area`, which is all of `whole` or the frame guide within it.
  void draw(Workspace& workspace, const Area& whole, const Area& area);

 private:
  enum class Gesture { Orbit, Pan, Tool, Wipe, Focus };

  static Gesture gestureAtPress(const Workspace& workspace, const Area& area);
  void continueGesture(Workspace& workspace, const Area& area) const;

  Gesture gesture_ = Gesture::Orbit;
  Gizmo gizmo_;
};

// In brush_pointer.cpp. While the button is down, this follows every move since the last frame.
void paintWithPointer(Workspace& workspace, const Area& view, bool justPressed);
// While a brush or the blower is over the view: draws its cursor, and takes the eyedropper's key.
void hoverWithBrush(Workspace& workspace, const Area& view);

// The tools, at the left of the view.
void drawToolbar(Workspace& workspace, const Area& area);

}  // namespace pelage
