#include "body/gpu_mesh.h"

#include "body/octahedral.h"
#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

std::vector<glsl::BindVertex> bindVertices(const Model& model) {
  std::vector<glsl::BindVertex> packed(model.vertices.size() + 1);
  for (std::size_t i = 0; i < model.vertices.size(); ++i) {
    const Vertex& v = model.vertices[i];
    const glm::vec4 colour(glm::sqrt(glm::max(glm::vec3(v.colour), 0.f)), v.colour.a);
    packed[i] = {v.position,
                 model.influenceStart[i],
                 v.normal,
                 model.morphStart[i],
                 v.uv,
                 packDirection(v.smoothNormal),
                 glm::packUnorm4x8(colour)};
  }
  packed.back().influenceStart = model.influenceStart.back();
  packed.back().morphStart = model.morphStart.back();
  return packed;
}

}  // namespace

void JointBuffers::write(const Pose& pose, const glm::mat4& stageFromModel) {
  std::vector<glm::mat3x4> transposed;
  transposed.reserve(rows.size());
  for (const glm::mat4& modelFromBind : pose.modelFromBind) {
    transposed.emplace_back(glm::transpose(stageFromModel * modelFromBind));
  }
  rows.write(transposed);
  if (!pose.morphWeights.empty()) morphWeights.write(pose.morphWeights);
}

GpuMesh::GpuMesh(std::shared_ptr<const Model> model)
    : model_(std::move(model)),
      vertices_(bindVertices(*model_)),
      triangles_(model_->triangles),
      influences_(model_->influences),
      morphs_(model_->morphs),
      rest_(model_->vertices.size()) {
  JointBuffers joints(*model_);
  joints.write(restPose(*model_), glm::mat4(1));
  capture("body/capture.vert", joints, rest_, Buffer<std::uint32_t>(rest_.size()));
}

std::size_t GpuMesh::bytesFor(const Model& model) {
  return model.vertices.size() * (sizeof(glsl::BindVertex) + sizeof(glsl::PosedVertex)) +
         std::span(model.triangles).size_bytes() + std::span(model.influences).size_bytes() +
         std::span(model.morphs).size_bytes();
}

void GpuMesh::capture(std::string_view shader, const JointBuffers& joints,
                      const Buffer<glsl::PosedVertex>& posed,
                      const Buffer<std::uint32_t>& normals) const {
  const Pass pass("capture");
  useProgram(shader);
  bindSkin(joints);
  posed.bind(glsl::kPosedBuffer);
  normals.bind(glsl::kNormalBuffer);
  runVertices(posed.size());
}

void GpuMesh::bindSkin(const JointBuffers& joints) const {
  vertices_.bind(glsl::kVertexBuffer);
  influences_.bind(glsl::kInfluenceBuffer);
  morphs_.bind(glsl::kMorphBuffer);
  joints.rows.bind(glsl::kJointBuffer);
  joints.morphWeights.bind(glsl::kMorphWeightBuffer);
}

}  // namespace pelage
