#pragma once

#include "ui/panels/workspace.h"

namespace pelage {

// One line that names the selected object, and opens into the list of them all and its place.
class ObjectList {
 public:
  void draw(Workspace& workspace);

 private:
  bool open_ = false;
  bool hadSelection_ = false;  // the first one opens it
};

// The lines of a menu: a file, or one of the built-in shapes.
void drawAddItems(Workspace& workspace);
// The same at the pointer, once it is wanted.
void drawAddMenu(Workspace& workspace);

void toggleObjectShown(Workspace& workspace, std::size_t object);

}  // namespace pelage
