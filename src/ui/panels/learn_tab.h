#pragma once

#include "settings/lessons.h"
#include "ui/panels/workspace.h"

namespace pelage {

// Steps from a rigid plane to the finished flag, or to the user's own model in the wind, and shows
// the classic mistakes.
class LearnTab {
 public:
  void draw(Workspace& workspace);

 private:
  void drawSubject(Workspace& workspace);
  void drawSteps(Workspace& workspace);
  void drawMistakes(Workspace& workspace);
  bool isShown(LessonKind kind, std::size_t index) const;
  void show(Workspace& workspace, LessonKind kind, std::size_t index, const LessonView& view);
  void applyOnceOpen(Workspace& workspace);

  bool onOwnModel_ = false;
  SwayFit preset_ = SwayFit::Flag;  // for a model of the user's that does not sway yet
  std::optional<LessonChoice> shown_;
  std::string awaited_;  // the lesson's scene, until it has opened
  int openings_ = -1;    // the editor's, as last seen
};

}  // namespace pelage
