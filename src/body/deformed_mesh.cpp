#include "body/deformed_mesh.h"

#include "body/octahedral.h"
#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {

DeformedMesh::DeformedMesh(std::shared_ptr<const GpuMesh> mesh)
    : mesh_(std::move(mesh)),
      joints_(model()),
      posed_(model().vertices.size()),
      normals_(posed_.size()) {}

std::size_t DeformedMesh::bytesFor(const Model& model, bool furred) {
  const std::size_t vertex = sizeof(glsl::PosedVertex) + sizeof(std::uint32_t) + sizeof(float) +
                             sizeof(glm::vec4) + (furred ? sizeof(glsl::VertexMotion) : 0);
  return model.vertices.size() * vertex + model.joints.size() * sizeof(glm::mat3x4);
}

void DeformedMesh::setPose(const Pose& pose, const glm::mat4& stageFromModel) {
  pose_ = pose;
  stageFromModel_ = stageFromModel;
  mirrored_ = glm::determinant(glm::dmat3(stageFromModel)) < 0;
}

void DeformedMesh::capture() {
  mesh_->capture("body/capture.vert", joints_, posed_, normals_);
}

void DeformedMesh::capture(const SwayContext& sway) {
  sway.bind();
  mesh_->capture("body/swayed_capture.vert", joints_, posed_, normals_);
}

void DeformedMesh::reserveMotion() {
  if (motions_.size() > 0) return;
  motions_ = Buffer<glsl::VertexMotion>(posed_.size());
  motions_.fill(0);
}

void DeformedMesh::runMotion(std::string_view kernel, float stepSeconds) {
  const Pass pass("capture");
  useProgram(kernel);
  buffers().bind();
  setUniforms(glsl::kPassBlock,
              glsl::MotionPass{stepSeconds, static_cast<unsigned>(posed_.size())});
  dispatch(posed_.size(), glsl::kLineGroup);
}

void DeformedMesh::trackMotion(float stepSeconds) {
  runMotion("body/motion.comp", stepSeconds);
}

void DeformedMesh::lookAhead(float stepSeconds) {
  runMotion("body/motion_ahead.comp", stepSeconds);
}

Bounds DeformedMesh::bounds(const glm::mat3& frameFromStage) const {
  return looseBounds(model(), pose_, glm::mat4(frameFromStage) * stageFromModel_);
}

std::vector<Bounds> DeformedMesh::boxes(const glm::mat3& frameFromStage) const {
  const glm::mat4 frameFromModel = glm::mat4(frameFromStage) * stageFromModel_;
  std::vector<Bounds> boxes(model().joints.size());
  for (std::size_t i = 0; i < boxes.size(); ++i)
    boxes[i] = jointBounds(model(), pose_, i, frameFromModel);
  return boxes;
}

PosedBuffers DeformedMesh::buffers() const {
  return {posed_, mesh_->rest(), mesh_->triangles(), motions_, mirrored_};
}

void DeformedMesh::bindForDrawing() const {
  buffers().bind();
  mesh_->vertices().bind(glsl::kVertexBuffer);
  normals_.bind(glsl::kNormalBuffer);
}

SurfaceData DeformedMesh::read() const {
  SurfaceData data;
  data.positions.reserve(posed_.size());
  data.normals.reserve(posed_.size());
  for (const glsl::PosedVertex& vertex : posed_.read()) data.positions.push_back(vertex.position);
  for (const std::uint32_t bits : normals_.read()) data.normals.push_back(unpackDirection(bits));
  return data;
}

}  // namespace pelage
