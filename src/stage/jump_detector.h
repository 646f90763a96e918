#pragma once

#include <array>

#include "core/bounds.h"

namespace pelage {

// Tells a jump from motion, by how a body is placed from step to step. A jump is both far and
// sudden, so steady motion is never one, however fast.
class JumpDetector {
 public:
  // `onStage` holds the body now, and `own` holds it in object space.
  void reset(const Bounds& onStage, const Bounds& own, const glm::mat4& stageFromObject);
  // Whether it has jumped since the last call.
  bool step(const Bounds& onStage, const Bounds& own, const glm::mat4& stageFromObject);

 private:
  // The ends of its box on stage, and the corners of its own box about their middle: a turn may
  // leave the first as they were.
  using Marks = std::array<glm::vec3, 10>;

  Marks marks_{};
  Marks moves_{};  // in the last step
};

}  // namespace pelage
