#pragma once

#include "ui/editor/transform.h"
#include "ui/panels/workspace.h"

namespace pelage {

// With the Orbit tool: selects what is clicked, and moves, turns and scales it, by the handles that
// it draws or by Blender's G, R and S.
class Gizmo {
 public:
  // The view must be the last item. Whether the pointer's button is the gizmo's, and no orbit.
  bool work(Workspace& workspace, const Area& picture);

 private:
  enum class Mode {
    Idle,
    Clicking,  // a press that has not yet moved far enough to be an orbit
    Dragging,
    Modal,     // begun by a key, it follows the pointer until a click
    Finished,  // the click that ended that is still down
  };

  void begin(Workspace& workspace, Mode mode, GizmoHandle handle, glm::vec2 point);
  void follow(Workspace& workspace, glm::vec2 point);
  void takeModalKeys();

  Mode mode_ = Mode::Idle;
  GizmoDrag drag_;
};

}  // namespace pelage
