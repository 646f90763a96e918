#pragma once

#include "model/analysis/extent.h"
#include "model/animator.h"

namespace pelage {

// Where an object's model is, and in what pose, as time passes. Clip time and turning accumulate,
// so that a change of speed causes no jump.
class Placement {
 public:
  // Throws if the settings name a clip or node that the model lacks. `model` must outlive this.
  Placement(const Model& model, const ModelSettings& settings);

  // Whether these settings need a new Placement, and not just step().
  bool outdatedBy(const ModelSettings& settings) const;

  void reset(const ModelSettings& settings, double time);
  // A step of 0 seconds takes new settings. Returns false if the pose snapped on the way, as it
  // does where a keyframe names another clip.
  bool step(const ModelSettings& settings, double seconds);
  bool moves() const;
  bool changesShape() const { return period() > 0 && settings_.speed != 0; }
  // Degrees about Y, on top of model.rotation.
  void setVane(float degrees) { vane_ = degrees; }

  // All of these are `lag` seconds before the last step.
  const Pose& pose(double lag) { return animator_.poseAt(clipTime_ - lag * settings_.speed); }
  // Object space is in metres with Y up: the model fitted to model.size, before it is placed.
  glm::mat4 objectFromModel() const;
  glm::mat4 stageFromObject(double lag) const;
  glm::mat4 stageFromModel(double lag) const { return stageFromObject(lag) * objectFromModel(); }

  const BodyExtent& extent() const { return *extent_; }
  // At time 0, or when grown; in object space.
  Bounds startBounds() const { return extent_->start.transformed(objectFromModel()); }
  glm::mat4 startStageFromModel() const { return placed(0, 0) * objectFromModel(); }
  // Points in model space that a camera must hold, as it follows, to keep the body whole.
  std::span<const glm::vec3> outline() const { return extent_->outline; }
  double period() const { return animator_.period(); }

 private:
  float metresPerUnit() const;
  glm::mat4 placed(double spunDegrees, double bobTurns) const;

  const Model& model_;
  ModelSettings settings_;
  Animator animator_;
  std::shared_ptr<const BodyExtent> extent_;
  double clipTime_ = 0;  // s
  double spun_ = 0;      // degrees
  double bobbed_ = 0;    // cycles
  float vane_ = 0;
  bool switched_ = false;  // to another clip, since time last passed
};

}  // namespace pelage
