#pragma once

#include "body/body.h"
#include "gpu/texture.h"

namespace pelage {

// A signed distance field in a narrow band round a body, rebuilt from the captured vertices. Its
// cost depends on the body's area and not on its triangles.
class Collider {
 public:
  Collider(const Model& model, const std::vector<bool>& furredParts);

  // `bounds` holds the body as it was last captured. A `coarse` field has an eighth of the voxels.
  void build(const Body& body, const Bounds& bounds, bool coarse);
  // The body has only moved rigidly since it was built, which costs nothing.
  void follow(const glm::mat4& builtFromStage);

  // For body/collider.glsl.
  void bind() const;
  float voxel() const { return grid_.voxel; }  // m
  int voxels() const { return grid_.used.x * grid_.used.y * grid_.used.z; }

 private:
  struct Surfel {
    std::uint32_t triangle = 0;
    std::uint32_t weights = 0;
    std::array<float, 6> filledOnGpu{};
  };

  glsl::ColliderGrid grid_{};
  Buffer<Surfel> surfels_;
  Buffer<std::uint32_t> nearest_;
  Texture field_;
};

}  // namespace pelage
