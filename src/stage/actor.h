#pragma once

#include <memory>
#include <optional>

#include "render/view.h"
#include "render/views.h"
#include "settings/layers.h"
#include "stage/assets.h"
#include "stage/gpu_assets.h"
#include "stage/jump_detector.h"
#include "stage/pelt.h"
#include "stage/placement.h"

namespace pelage {

// What acts on every actor in a step.
struct StepContext {
  Wind wind;
  double stepSeconds = 0;
  float detail = 1;
  bool hasGround = false;
};

// One object of a scene: an instance of shared assets, with its own place, pose and fur.
class Actor {
 public:
  // The parts that an edit replaces. Making them can fail, and changes nothing that shows.
  struct Edit {
    LayeredSettings settings;
    ObjectAssets assets;
    std::unique_ptr<Placement> placement;
    std::unique_ptr<DeformedMesh> mesh;
    std::shared_ptr<const MeshMaterials> materials;
    Pelt::Layers layers;
  };
  // `settings` have their keyframes applied. A new actor must be edited before anything else.
  Edit prepare(LayeredSettings settings, const ObjectAssets& assets, GpuAssets& gpu,
               float detail) const;
  void commit(Edit edit, const StepContext& context, double time);
  // Takes the pins among the object's paint, before a commit.
  void setPins(std::span<const Dab> paint);
  // For keyframes.
  void setSettings(LayeredSettings settings, const StepContext& context);

  // The clocks of the clip, the spin and the sway. After these, restart() or advance() it.
  void resetClocks(const ObjectSettings& settings);
  // Returns false if the pose snapped on the way.
  bool advanceClocks(const ObjectSettings& settings, double seconds);
  // Forgets how it was moving, so that its fur will be put at rest where it is now.
  void restart(const StepContext& context);

  // The phases of a step. The first poses the skeleton, on the CPU.
  void advance(const StepContext& context);
  // For a camera's view, or with none for every strand. See Pelt::wakeFor.
  void wakeFur(const std::optional<glsl::View>& view, bool stepped);
  // With interpolate() between them, these bring the vertices and their motion up to the step. They
  // are needed only by what reads those. After the first, each may overlap with other actors'.
  void prepareToDeform(const StepContext& context);
  void trackMotion(const StepContext& context);
  // These pose the skeleton, its copy on the GPU and the vertices, each with those before it, as
  // they were `lagSeconds` before the last step.
  void pose(const Wind& wind, double lagSeconds);
  void uploadPose(const Wind& wind, double lagSeconds);
  void interpolate(const Wind& wind, double lagSeconds);

  // Of the last pose, along the axes of any rotated frame: without its fur, and with it.
  Bounds bareBounds(const glm::mat3& frameFromStage = glm::mat3(1)) const;
  Bounds bounds(const glm::mat3& frameFromStage = glm::mat3(1)) const;
  // The pixels that may show anything within `reach` metres of its skin.
  PixelArea pixelsCovered(const glsl::View& view, float reach) const;
  // What decides whether it is drawn: bounds(), unless sway.grow_bounds is off.
  Bounds cullingBounds() const;

  bool sways() const { return settings().sway.amplitude != 0; }
  SwayContext swayContext(const Wind& wind, double lagSeconds) const {
    return {sway_, wind, swayPlace_, lagSeconds};
  }
  // A clip, a keyframe or a drag moved it in the last step. Swaying does not count.
  bool travels() const { return travels_ && settings().model.visible; }
  // In the last step, in any way.
  bool moving() const { return stillSteps_ == 0; }
  // These rise when it has moved in any way, and when it has done so other than rigidly.
  std::uint64_t moves() const { return moves_; }
  std::uint64_t reshapes() const { return reshapes_; }

  // While model.visible is off, so are the switches of its mesh and fur; but not in allSettings().
  const ObjectSettings& settings() const { return shown().object; }
  const LayeredSettings& allSettings() const { return settings_; }
  const ObjectAssets& assets() const { return assets_; }
  const Placement& placement() const { return *placement_; }
  // How far root motion has carried it, in the model's space.
  glm::vec3 travel() const { return placement_->extent().travel(mesh_->model(), mesh_->pose()); }
  const DeformedMesh& mesh() const { return *mesh_; }
  const MeshMaterials& materials() const { return *materials_; }
  const Pelt& pelt() const { return pelt_; }
  bool furred() const { return !pelt_.grown().empty(); }

 private:
  // What trackMotion() owes the vertices' motion.
  enum class MotionUpdate { None, Track, Restart };

  const LayeredSettings& shown() const { return hidden_ ? *hidden_ : settings_; }
  bool followsWind() const { return sways() || settings().sway.vane; }
  bool animated() const { return placement_->moves() || followsWind(); }
  void noteMove(bool rigid);
  void configureFur(const StepContext& context);

  LayeredSettings settings_;
  std::optional<LayeredSettings> hidden_;
  ObjectAssets assets_;
  std::unique_ptr<Placement> placement_;
  BodySway sway_;
  std::unique_ptr<DeformedMesh> mesh_;
  std::shared_ptr<const MeshMaterials> materials_;
  Pelt pelt_;

  // Of the last pose.
  std::optional<double> posedLagSeconds_;  // none if it is out of date
  bool uploaded_ = false, captured_ = false;
  SwayPlace swayPlace_;
  Bounds bareBounds_;

  JumpDetector jumps_;
  MotionUpdate motionUpdate_ = MotionUpdate::Restart;
  std::uint64_t moves_ = 0, reshapes_ = 0;
  std::uint64_t movesAtLastStep_ = 0;
  int stillSteps_ = 0;   // in a row, in which it has not moved
  bool placed_ = false;  // its model settings have changed since the last step
  bool travels_ = false;
};

}  // namespace pelage
