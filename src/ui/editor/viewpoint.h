#pragma once

#include <optional>

#include "stage/stage.h"
#include "ui/editor/projection.h"

namespace pelage {

// Where the user has moved the camera. It stands apart from the scene, so that looking around is
// no edit: it takes no step of undo and erases no keyframe.
class Viewpoint {
 public:
  // Takes over from the scene's camera, where that is now. The moves need this first.
  void hold(const Stage& stage, glm::ivec2 size);
  bool held() const { return held_.has_value(); }
  void release() { held_.reset(); }

  // Distances are in view heights.
  void orbit(glm::vec2 distance);
  void pan(glm::vec2 distance, const Projection& view);
  void zoom(float notches);
  void frame(const Stage& stage, const Bounds& bounds, glm::ivec2 size);

  // Makes it the scene's camera, under any keyframes.
  void writeInto(Scene& scene) const;
  // Makes it a keyframe of the scene's camera.
  void keyInto(Scene& scene, double time) const;
  // Makes it the scene's camera, in place of the keyframes.
  void applyTo(Scene& scene) const;

 private:
  void place(const Stage& stage, const Camera& seen);

  std::optional<Camera> held_;  // before the turntable and camera.follow
  bool follows_ = false;        // as the automatic camera that it took over from did
};

}  // namespace pelage
