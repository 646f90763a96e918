#pragma once

#include "ui/panels/workspace.h"

namespace pelage {

// Under the view: the clock, the clip, and a lane of keyframes that opens into one for each track.
class Timeline {
 public:
  float height(const Workspace& workspace) const;
  void draw(Workspace& workspace, const Area& area);

 private:
  // Where the seconds lie across the window.
  struct Ruler {
    float left = 0;
    float width = 1;
    double span = 1;  // s

    float at(double time) const { return left + static_cast<float>(time / span) * width; }
    double timeAt(float x) const { return span * (x - left) / width; }
  };
  struct KeyDrag {
    KeysMoved keys;
    double span = 0;  // s: it holds still, though the last keyframe moves
    bool moved = false;
  };

  Ruler drawBar(Workspace& workspace, const Area& area) const;
  static void scrub(Workspace& workspace, const Ruler& ruler);
  void drawLanes(Workspace& workspace, const Area& area, const Ruler& ruler);
  void drawLane(Workspace& workspace, const std::string& key, const Ruler& ruler);
  void dragKeys(Workspace& workspace, const Ruler& ruler);

  bool open_ = false;
  bool menuWanted_ = false;
  std::optional<KeyDrag> drag_;
};

}  // namespace pelage
