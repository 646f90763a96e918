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

// The tools, at the left of the view.
void drawToolbar(Workspace& workspace, const Area& area);

}  // namespace pelage
