#include "body/body.h"

#include <glm/gtc/packing.hpp>

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

// The octahedral form of gpu/packing.glsl.
glm::vec2 foldOct(glm::vec2 p) {
  const glm::vec2 side = glm::mix(glm::vec2(-1), glm::vec2(1), glm::greaterThanEqual(p, {0, 0}));
  return (1.f - glm::abs(glm::vec2(p.y, p.x))) * side;
}

std::uint32_t packDirection(glm::vec3 d) {
  const glm::vec2 p = glm::vec2(d) / glm::max(glm::dot(glm::abs(d), glm::vec3(1)), 1e-30f);
  return glm::packSnorm2x16(d.z >= 0 ? p : foldOct(p));
}

glm::vec3 unpackDirection(std::uint32_t bits) {
  const glm::vec2 p = glm::unpackSnorm2x16(bits);
  const float z = 1 - std::abs(p.x) - std::abs(p.y);
  return glm::normalize(glm::vec3(z >= 0 ? p : foldOct(p), z));
}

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

std::vector<float> jointRadii(const Model& model) {
  std::vector<float> radii(model.joints.size());
  for (std::size_t v = 0; v < model.vertices.size(); ++v) {
    const bool morphs = model.morphStart[v + 1] > model.morphStart[v];
    for (std::uint32_t i = model.influenceStart[v]; i < model.influenceStart[v + 1]; ++i) {
      const std::uint32_t joint = model.influences[i].joint;
      const Bounds& reach = model.joints[joint].reach;
      radii[joint] = glm::max(
          radii[joint],
          morphs ? reach.radius() : glm::distance(model.vertices[v].position, reach.centre()));
    }
  }
  return radii;
}

}  // namespace

Body::Body(std::shared_ptr<const Model> model)
    : model_(std::move(model)),
      jointRadii_(jointRadii(*model_)),
      jointRows_(model_->joints.size()),
      vertices_(bindVertices(*model_)),
      triangles_(model_->triangles),
      influences_(model_->influences),
      morphs_(model_->morphs),
      joints_(model_->joints.size()),
      morphWeights_(model_->morphWeights),
      posed_(model_->vertices.size()),
      rest_(posed_.size()),
      normals_(posed_.size()),
      motions_(posed_.size()) {
  motions_.fill(0);
  setPose(restPose(*model_), glm::mat4(1));
  captureInto(rest_, CaptureStep::between(), false);
}

void Body::setPose(const Pose& pose, const glm::mat4& stageFromModel) {
  for (std::size_t i = 0; i < jointRows_.size(); ++i) {
    jointRows_[i] = glm::mat3x4(glm::transpose(stageFromModel * pose.modelFromBind[i]));
  }
  mirrored_ = glm::determinant(glm::dmat3(stageFromModel)) < 0;
  joints_.write(jointRows_);
  if (!pose.morphWeights.empty()) morphWeights_.write(pose.morphWeights);
}

void Body::capture(CaptureStep step, bool sways) {
  captureInto(posed_, step, sways);
}

void Body::captureInto(const Buffer<glsl::PosedVertex>& target, CaptureStep step,
                       bool sways) const {
  const Pass pass("capture");
  useProgram(sways ? "body/swayed_capture.vert" : "body/capture.vert");
  bind();
  target.bind(glsl::kPosedBuffer);
  bindSkin();
  runVertices(posed_.size());
  if (step.seconds == 0) return;
  useProgram("body/motion.comp");
  setUniforms(glsl::kPassBlock,
              glsl::MotionPass{step.seconds, static_cast<unsigned>(posed_.size())});
  dispatch(posed_.size(), glsl::kLineGroup);
}

Bounds Body::bounds(const glm::mat3& frameFromStage) const {
  Bounds whole;
  for (std::size_t i = 0; i < jointRows_.size(); ++i) {
    const Bounds& reach = model_->joints[i].reach;
    if (reach.empty()) continue;
    const glm::mat4x3 frameFromBind = frameFromStage * glm::transpose(jointRows_[i]);
    const glm::vec3 centre = frameFromBind * glm::vec4(reach.centre(), 1);
    const glm::mat3 rows = glm::transpose(glm::mat3(frameFromBind));
    glm::vec3 half(0);
    for (int axis = 0; axis < 3; ++axis) {
      // The joint's vertices lie within both its box and its ball.
      half[axis] = glm::min(0.5f * glm::dot(glm::abs(rows[axis]), reach.size()),
                            jointRadii_[i] * glm::length(rows[axis]));
    }
    whole.add(Bounds{centre - half, centre + half});
  }
  return whole;
}

void Body::bind() const {
  posed_.bind(glsl::kPosedBuffer);
  triangles_.bind(glsl::kTriangleBuffer);
  motions_.bind(glsl::kMotionBuffer);
  rest_.bind(glsl::kRestBuffer);
  vertices_.bind(glsl::kVertexBuffer);
  normals_.bind(glsl::kNormalBuffer);
}

void Body::bindSkin() const {
  influences_.bind(glsl::kInfluenceBuffer);
  joints_.bind(glsl::kJointBuffer);
  morphs_.bind(glsl::kMorphBuffer);
  morphWeights_.bind(glsl::kMorphWeightBuffer);
}

SurfaceData Body::read() const {
  SurfaceData data;
  data.positions.reserve(posed_.size());
  data.normals.reserve(posed_.size());
  for (const glsl::PosedVertex& vertex : posed_.read()) data.positions.push_back(vertex.position);
  for (const std::uint32_t bits : normals_.read()) data.normals.push_back(unpackDirection(bits));
  return data;
}

}  // namespace pelage
