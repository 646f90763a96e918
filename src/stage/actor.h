#pragma once

#include <memory>

#include "body/body_sway.h"
#include "body/surface.h"
#include "fur/coat.h"
#include "render/camera.h"
#include "stage/assets.h"
#include "stage/placement.h"
#include "wind/wind.h"

namespace pelage {

// What every actor shares at a step.
struct Surroundings {
  Wind wind;
  double step = 0;  // s
  float detail = 1;
  bool hasGround = false;
};

// One object of a scene, on the GPU.
class Actor {
 public:
  // The parts that an edit replaces. Making them can fail; taking them cannot.
  struct Edit {
    ObjectSettings settings;
    ObjectAssets assets;
    std::unique_ptr<Placement> placement;
    std::unique_ptr<Body> body;
    std::unique_ptr<Surface> surface;
    std::unique_ptr<Coat> coat;
  };
  // `settings` have their keyframes applied. A new actor must be edited before anything else.
  Edit prepare(ObjectSettings settings, const ObjectAssets& assets, std::span<const Dab> paint,
               const Surroundings& around);
  void take(Edit edit, std::span<const Dab> paint, const Surroundings& around, double time);

  // For keyframes, before a step or a reset.
  ObjectSettings& settings() { return settings_; }
  const ObjectSettings& settings() const { return settings_; }

  // Jumps to `time`, and settles.
  void reset(const Surroundings& around, double time);
  // Moves the body; then solve() moves its fur, and may overlap with that of other actors.
  void step(const Surroundings& around);
  bool solving() const { return solving_; }
  void solve(const Surroundings& around) const;
  // Captures the body `lag` seconds before the last step, for drawing or reading. If the clock is
  // `paused`, fur that an edit has disturbed comes to rest at once.
  void show(const Surroundings& around, double lag, bool paused);

  // Of the body as last captured, with its fur, along the axes of any rotated frame.
  Bounds bounds(const glm::mat3& frameFromStage = glm::mat3(1)) const;
  // What decides whether it is drawn: bounds(), unless sway.grow_bounds is off.
  Bounds cullingBounds() const;
  // A camera that holds it as it is at time 0.
  Camera framing(glm::vec3 toCamera, float fov, glm::ivec2 size) const {
    return framePoints(placement_->outline(), placement_->startStageFromModel(), 0.6f * furMargin(),
                       toCamera, fov, size);
  }

  bool sways() const { return settings_.sway.amplitude != 0; }
  // Binds the sway material for the pose last captured.
  void bindSway(const Wind& wind, double lag) const { sway_.bind(wind, swayPlace_, lag); }

  // A clip, a keyframe or a drag moved it in the last step. Swaying does not count.
  bool travels() const { return travels_; }
  Placement& placement() const { return *placement_; }
  const Body& body() const { return *body_; }
  const Surface& surface() const { return *surface_; }
  Coat* coat() const { return coat_ != nullptr && coat_->strands() > 0 ? coat_.get() : nullptr; }

 private:
  float furMargin() const { return coat() != nullptr ? furReach(settings_.fur) : 0; }
  Bounds bareBounds(const glm::mat3& frameFromStage = glm::mat3(1)) const;
  bool moves() const;
  bool followsWind() const { return sways() || settings_.sway.vane; }
  void swing(const Wind& wind);
  void pose(const Wind& wind, double lag);
  void capture(const Surroundings& around, double lag, CaptureStep step);
  void configureCoat(const Surroundings& around);
  void settle(const Surroundings& around);
  void feel();
  bool jumped() const;
  bool disturbed(const Surroundings& around) const;
  void noteStep(const Surroundings& around);

  ObjectSettings settings_;
  ObjectAssets assets_;
  bool hasColours_ = false;
  std::unique_ptr<Placement> placement_;
  std::unique_ptr<Body> body_;
  std::unique_ptr<Surface> surface_;
  std::unique_ptr<Coat> coat_;
  BodySway sway_;
  SwayPlace swayPlace_;  // as last posed
  Bounds swayedBounds_;

  // How things were at the last step or settling.
  struct Stepped {
    ObjectSettings settings;
    WindSettings wind;
    bool hasGround = false;
    bool furred = false;
    Bounds bounds;
    glm::mat4 stageFromObject{1};
  };
  Stepped stepped_;
  bool repainted_ = false;       // since then
  glm::mat4 feltFromObject_{1};  // where the object was when the coat last felt its shape
  bool travels_ = false;
  int stillSteps_ = 0;                 // in a row, in which the body has not changed
  bool solving_ = false;               // the last step left the fur to move
  std::optional<double> capturedLag_;  // none if the captured vertices are out of date
};

}  // namespace pelage
