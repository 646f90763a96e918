#pragma once

#include "ui/panels/learn_tab.h"
#include "ui/panels/object_list.h"
#include "ui/panels/record_tab.h"
#include "ui/panels/workspace.h"

namespace pelage {

// The tabs at the right of the window.
class SidePanel {
 public:
  void draw(Workspace& workspace, const Area& area);

 private:
  std::size_t tab_ = 0;
  std::string search_;
  ObjectList objects_;
  RecordTab record_;
  LearnTab learn_;
};

// With more than one object, chooses the one that the settings go to.
void drawObjectPicker(Workspace& workspace);
// Its control alone.
void objectDropDown(Workspace& workspace);

// The scene, its objects, the main sliders, and every other setting, folded or matching `search`.
void drawSceneTab(Workspace& workspace, ObjectList& objects, std::string& search);
// Brushes, parts and maps.
void drawGroomTab(Workspace& workspace);

}  // namespace pelage
