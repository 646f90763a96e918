#include "stage/jump_detector.h"

namespace pelage {

void JumpDetector::reset(const Bounds& onStage, const Bounds& own,
                         const glm::mat4& stageFromObject) {
  step(onStage, own, stageFromObject);
  moves_.fill(glm::vec3(0));
}

bool JumpDetector::step(const Bounds& onStage, const Bounds& own,
                        const glm::mat4& stageFromObject) {
  // Of the body's diagonal, in one step. No gait changes its speed by so much.
  constexpr float kJumpShare = 0.25f;
  Marks marks{onStage.min, onStage.max};
  for (int i = 0; i < 8; ++i) {
    marks[2 + i] = glm::mat3(stageFromObject) * (own.corner(i) - own.centre());
  }
  bool jumped = false;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const glm::vec3 move = marks[i] - marks_[i];
    const float least = glm::min(glm::length(move), glm::distance(move, moves_[i]));
    jumped = jumped || least > kJumpShare * 2 * onStage.radius();
    moves_[i] = move;
  }
  marks_ = marks;
  return jumped;
}

}  // namespace pelage
