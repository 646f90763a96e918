#pragma once

#include "settings/lessons.h"
#include "ui/panels/workspace.h"

// The tabs at the right of the window, and their parts. Most have a .cpp file of their own name.
namespace pelage {

// One line that names the selected object, and opens into the list of them all and its place.
class ObjectList {
 public:
  void draw(Workspace& workspace);

 private:
  bool open_ = false;
  bool hadSelection_ = false;  // the first one opens it
};

// With more than one object, chooses the one that the settings go to.
void drawObjectPicker(Workspace& workspace);
// The menu of what can be added, at the pointer, once it is wanted.
void drawAddMenu(Workspace& workspace);
void toggleObjectShown(Workspace& workspace, std::size_t object);

// The selected object's layers, with what adds, names, hides, duplicates and removes them.
void drawLayerList(Workspace& workspace);
// With more than one layer, chooses the one that fur settings go to.
void drawLayerPicker(Workspace& workspace);

// The model's parts and materials, each with its ticks, and what has been guessed about the body.
void drawPartList(Workspace& workspace);

// The scene, its objects, the main sliders, and every other setting, folded or matching `search`.
void drawSceneTab(Workspace& workspace, ObjectList& objects, std::string& search);
// Layers, brushes, parts and maps.
void drawGroomTab(Workspace& workspace);

// The options of `pelage render`.
class RecordTab {
 public:
  void draw(Workspace& workspace);

 private:
  bool hasFfmpeg();

  std::size_t format_ = 0;
  float start_ = 0;  // s
  bool hasFfmpeg_ = false;
  double nextFfmpegCheck_ = 0;  // s
};

// The options of `pelage export`.
class ExportTab {
 public:
  void draw(Workspace& workspace);

 private:
  std::size_t format_ = 0;
  float start_ = 0;     // s
  float duration_ = 0;  // s; 0 is one moment
};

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

class SidePanel {
 public:
  void draw(Workspace& workspace, const Area& area);

 private:
  std::string search_;
  ObjectList objects_;
  RecordTab record_;
  ExportTab export_;
  LearnTab learn_;
};

}  // namespace pelage
