#pragma once

#include <memory>
#include <optional>

#include "body/surface_data.h"
#include "model/pose.h"
#include "render/camera.h"

namespace pelage {

// Casts rays at a skinned mesh on the CPU. Unlike Picker it does not wait for the frame that the
// GPU is drawing, so a stroke is painted while that runs; but it knows nothing of the sway.
class PosePicker {
 public:
  // Past this, testing every triangle takes longer than the wait.
  static constexpr std::size_t kMostTriangles = 200'000;

  // Skins the mesh, unless it last did so in the same pose.
  void setPose(const std::shared_ptr<const Model>& model, const Pose& pose,
               const glm::mat4& stageFromModel);

  // The nearest hit, on either side of a triangle. All is on stage.
  std::optional<SurfaceHit> pick(const Ray& ray) const;
  glm::mat3 corners(std::uint32_t triangle) const;

 private:
  std::weak_ptr<const Model> model_;
  Pose pose_;
  glm::mat4 stageFromModel_{1};
  std::vector<glm::vec3> positions_;  // in the model's space
};

}  // namespace pelage
