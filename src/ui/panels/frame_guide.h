#pragma once

#include "ui/panels/workspace.h"

namespace pelage {

// While a shot is being made, the picture takes the shape of the recording, so that the view is
// framed exactly as a render will be.
class FrameGuide {
 public:
  // Draws the guide, if it shows, and gives the part of `view` that the picture fills.
  Area draw(Workspace& workspace, const Area& view);

 private:
  void replayClocks(Workspace& workspace);

  std::vector<float> rates_;  // that the clocks last ran at from time 0
  WindSettings wind_;
  int openings_ = -1;
};

bool guideShows(const Workspace& workspace);

// Says, in the corner of the view, whether it is the scene's camera.
void drawCameraBadge(Workspace& workspace, const Area& view);
// In a free view, shows where the keyed camera is and goes. It draws into the current window.
void drawKeyedCamera(const Workspace& workspace, const Area& picture);

}  // namespace pelage
