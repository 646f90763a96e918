#pragma once

#include "ui/panels/workspace.h"

namespace pelage {

// Turns the pointer over the picture into actions.
class Viewport {
 public:
  void draw(Workspace& workspace, const Area& area);

 private:
  enum class Gesture { Orbit, Pan, Tool, Wipe, Focus };

  static Gesture gestureAtPress(const Workspace& workspace, const Area& area);
  void continueGesture(Workspace& workspace, const Area& area) const;

  Gesture gesture_ = Gesture::Orbit;
};

// The tools, at the left of the view.
void drawToolbar(Workspace& workspace, const Area& area);

}  // namespace pelage
