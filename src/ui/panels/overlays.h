#pragma once

#include <array>

#include "ui/panels/workspace.h"

// What floats over the view.
namespace pelage {

// A plot of frame times, which opens into the time of each pass.
class FrameTimes {
 public:
  void add(double seconds);
  void draw(Workspace& workspace, const Area& view);

 private:
  void drawPasses(Session& session);

  std::array<float, 120> ms_{};  // a ring
  std::size_t added_ = 0;
  // Figures change a few times a second, so that they can be read.
  double sinceReading_ = 0;  // s
  int framesSinceReading_ = 0;
  double meanMs_ = 0;
  std::vector<std::pair<std::string_view, double>> passMs_;
  std::optional<StageCounts> counts_;
};

// Loading, or the progress of a recording or export.
void drawActivity(Session& session, const Area& view);
void drawNotices(Notices& notices, const Area& view);

// An arc that turns.
void drawSpinner();

}  // namespace pelage
