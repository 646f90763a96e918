#pragma once

#include <memory>

#include "body/blocks.h"
#include "gpu/buffer.h"
#include "model/pose.h"

namespace pelage {

// A skeleton's pose and its morph weights, on the GPU.
struct JointBuffers {
  explicit JointBuffers(const Model& model)
      : rows(model.joints.size()), morphWeights(model.morphWeights) {}
  void write(const Pose& pose, const glm::mat4& stageFromModel);

  Buffer<glm::mat3x4> rows;  // stage from bind, transposed
  Buffer<float> morphWeights;
};

// A model's vertices, triangles and skin weights on the GPU. All its instances share one.
class GpuMesh {
 public:
  explicit GpuMesh(std::shared_ptr<const Model> model);

  // Runs a vertex shader that includes body/capture.vert over every vertex.
  void capture(std::string_view shader, const JointBuffers& joints,
               const Buffer<glsl::PosedVertex>& posed, const Buffer<std::uint32_t>& normals) const;
  // For body/skin.glsl.
  void bindSkin(const JointBuffers& joints) const;

  static std::size_t bytesFor(const Model& model);

  const Model& model() const { return *model_; }
  const Buffer<glsl::BindVertex>& vertices() const { return vertices_; }
  const Buffer<glm::uvec3>& triangles() const { return triangles_; }
  // The rest pose, in the model's own units.
  const Buffer<glsl::PosedVertex>& rest() const { return rest_; }

 private:
  std::shared_ptr<const Model> model_;
  Buffer<glsl::BindVertex> vertices_;
  Buffer<glm::uvec3> triangles_;
  Buffer<Influence> influences_;
  Buffer<MorphDelta> morphs_;
  Buffer<glsl::PosedVertex> rest_;
};

}  // namespace pelage
