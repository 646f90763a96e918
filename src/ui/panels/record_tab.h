#pragma once

#include "ui/panels/workspace.h"

namespace pelage {

// Pictures, videos, comparisons and exports: the options of `pelage render` and `pelage export`.
class RecordTab {
 public:
  void draw(Workspace& workspace);

 private:
  void drawRender(Workspace& workspace);
  void drawSize();
  void drawTiming(Workspace& workspace);
  void drawExport(Workspace& workspace);

  std::size_t renderFormat_ = 0;
  std::size_t exportFormat_ = 0;
  glm::vec2 size_{1920, 1080};
  float start_ = 0;     // s
  float duration_ = 5;  // s
  float fps_ = 30;
  float exportStart_ = 0;     // s
  float exportDuration_ = 0;  // s; 0 is one moment
};

}  // namespace pelage
