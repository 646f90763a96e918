#pragma once

#include "ui/panels/workspace.h"

namespace pelage {

// Pictures, videos, comparisons and exports: the options of `pelage render` and `pelage export`.
class RecordTab {
 public:
  void draw(Workspace& workspace);

 private:
  void drawRender(Workspace& workspace);
  void drawExport(Workspace& workspace);

  std::size_t renderFormat_ = 0;
  std::size_t exportFormat_ = 0;
  float start_ = 0;           // s
  float exportStart_ = 0;     // s
  float exportDuration_ = 0;  // s; 0 is one moment
};

}  // namespace pelage
