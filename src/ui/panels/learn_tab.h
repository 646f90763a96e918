#pragma once

#include "settings/lessons.h"
#include "ui/panels/workspace.h"

namespace pelage {

// Steps from a rigid plane to the finished flag, and shows the classic mistakes. A lesson is only
// settings, so it can be undone, saved and recorded like any other edit.
class LearnTab {
 public:
  void draw(Workspace& workspace);

 private:
  void drawSteps(Workspace& workspace);
  void drawMistakes(Workspace& workspace);
  void show(Workspace& workspace, const LessonView& view);
  void applyOnceOpen(Workspace& workspace);
  bool holdsOnlyLessons(const Workspace& workspace) const;

  const LessonView* shown_ = nullptr;
  bool waiting_ = false;       // for the lesson's scene to open
  int openings_ = 0;           // the editor's, when the lesson was applied
  std::optional<Scene> left_;  // as the lesson left it, if it had none of the user's work in it
};

}  // namespace pelage
