#pragma once

#include <memory>

#include "body/blocks.h"
#include "body/surface_data.h"
#include "gpu/buffer.h"
#include "model/pose.h"

namespace pelage {

// What a capture does about the vertices' velocity and acceleration.
struct CaptureStep {
  // Since the last step. Going back in time finds the velocity and leaves no acceleration.
  float seconds = 0;

  static CaptureStep between() { return {0}; }     // for drawing: they stay as they are
  static CaptureStep still() { return {-1e30f}; }  // after a jump: they are zero
};

// A model on the GPU, and its vertices as they were last captured.
class Body {
 public:
  explicit Body(std::shared_ptr<const Model> model);

  // Sets the pose for bounds() and the next capture.
  void setPose(const Pose& pose, const glm::mat4& stageFromModel);
  // If it `sways`, a BodySway and the wind must be bound.
  void capture(CaptureStep step, bool sways = false);

  // Holds the posed mesh, along the axes of any rotated frame.
  Bounds bounds(const glm::mat3& frameFromStage = glm::mat3(1)) const;
  bool mirrored() const { return mirrored_; }

  // Binds the blocks of body/blocks.h that hold the mesh.
  void bind() const;
  // Those that body/skin.glsl needs as well.
  void bindSkin() const;
  GLuint indexBuffer() const { return triangles_.id(); }
  const Model& model() const { return *model_; }

  // Waits for the GPU.
  SurfaceData read() const;

 private:
  void captureInto(const Buffer<glsl::PosedVertex>& target, CaptureStep step, bool sways) const;

  std::shared_ptr<const Model> model_;
  std::vector<float> jointRadii_;       // of a ball round each joint's reach, in bind space
  std::vector<glm::mat3x4> jointRows_;  // stage from bind, transposed
  bool mirrored_ = false;

  Buffer<glsl::BindVertex> vertices_;
  Buffer<glm::uvec3> triangles_;
  Buffer<Influence> influences_;
  Buffer<MorphDelta> morphs_;
  Buffer<glm::mat3x4> joints_;
  Buffer<float> morphWeights_;
  Buffer<glsl::PosedVertex> posed_;
  Buffer<glsl::PosedVertex> rest_;  // in the model's own units
  Buffer<std::uint32_t> normals_;
  Buffer<glsl::VertexMotion> motions_;
};

}  // namespace pelage
