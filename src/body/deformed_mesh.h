#pragma once

#include <memory>

#include "body/body_sway.h"
#include "body/gpu_mesh.h"
#include "body/posed_buffers.h"
#include "body/surface_data.h"

namespace pelage {

// One instance of a mesh: its vertices as they were last morphed, skinned and swayed.
class DeformedMesh {
 public:
  explicit DeformedMesh(std::shared_ptr<const GpuMesh> mesh);

  // Sets the pose for bounds(). It does no work on the GPU.
  void setPose(const Pose& pose, const glm::mat4& stageFromModel);
  // Makes that the pose of the next capture.
  void uploadPose() { joints_.write(pose_, stageFromModel_); }
  void capture();
  void capture(const SwayContext& sway);

  // Fur needs the vertices' velocity and acceleration. This makes room for them.
  void reserveMotion();
  // Finds them from the last capture, one step after that of the last call.
  void trackMotion(float stepSeconds);
  // Starts them afresh after a discontinuity: capture the pose one step ahead and call this, then
  // capture the present one and track it over a negative step. That leaves no acceleration.
  void lookAhead(float stepSeconds);

  // Holds the posed mesh without its sway, along the axes of any rotated frame.
  Bounds bounds(const glm::mat3& frameFromStage = glm::mat3(1)) const;
  // One box a joint, whose convex hull holds it.
  std::vector<Bounds> boxes(const glm::mat3& frameFromStage) const;
  const Pose& pose() const { return pose_; }
  bool mirrored() const { return mirrored_; }

  PosedBuffers buffers() const;
  // Those, with the normals, UVs and colours.
  void bindForDrawing() const;
  // For body/skin.glsl.
  void bindSkin() const { mesh_->bindSkin(joints_); }
  GLuint indexBuffer() const { return mesh_->triangles().id(); }
  const Model& model() const { return mesh_->model(); }

  // Waits for the GPU.
  SurfaceData read() const;

  // With what an instance keeps beside it for each vertex: its cover and its sway mask.
  static std::size_t bytesFor(const Model& model, bool furred);

 private:
  void runMotion(std::string_view kernel, float stepSeconds);

  std::shared_ptr<const GpuMesh> mesh_;
  Pose pose_;
  glm::mat4 stageFromModel_{1};
  bool mirrored_ = false;

  JointBuffers joints_;
  Buffer<glsl::PosedVertex> posed_;
  Buffer<std::uint32_t> normals_;
  Buffer<glsl::VertexMotion> motions_;
};

}  // namespace pelage
