#pragma once

#include <memory>

#include "model/pose.h"
#include "settings/model_settings.h"

namespace pelage {

// Plays the clip, or the sequence of clips, that ModelSettings names, for ever.
class Animator {
 public:
  // Throws if a clip or node is unknown. `model` must outlive the animator.
  Animator(const Model& model, const ModelSettings& settings);
  ~Animator();
  Animator(Animator&& other) noexcept;
  Animator& operator=(Animator&& other) noexcept;

  // The pose after `clipTime` seconds, which may be negative. Does not allocate.
  const Pose& poseAt(double clipTime);

  // Seconds in one cycle of the clip or sequence; 0 with no clip.
  double period() const;

  // Whether the pose snaps between the two times, however slightly: at a stepped key, or at the
  // end of a clip that does not quite loop.
  bool jumpsBetween(double from, double to) const;

 private:
  class Player;
  std::unique_ptr<Player> player_;
};

}  // namespace pelage
