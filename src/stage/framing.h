#pragma once

#include "render/camera.h"
#include "stage/world.h"

namespace pelage {

// Where a world's camera is at `time`, which is `lagSeconds` before its last step. Stage has the
// same functions, and describes them.
struct Framing {
  const World& world;
  double time = 0;
  double lagSeconds = 0;

  Camera camera(glm::ivec2 size) const;
  Camera beforeFollowing(glm::ivec2 size) const;
  bool follows() const;
  glm::vec3 followOffset() const;
};

// A debug view and the reference path show every strand.
inline bool strandsMaySleep(const Settings& settings) {
  return settings.view.fur == FurView::Fur && settings.render.strands != StrandPath::Reference;
}

}  // namespace pelage
