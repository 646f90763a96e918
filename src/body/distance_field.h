#pragma once

#include "body/field.h"
#include "core/bounds.h"
#include "gpu/texture.h"

namespace pelage {

// A signed distance field in a narrow band round a surface. FieldBuilder fills it.
class DistanceField {
 public:
  static constexpr int kLargestSide = 128;  // voxels

  // The voxel, in metres, with which `bounds` fit into `side` voxels. It changes in steps of an
  // eighth of an octave, so that a body that moves seldom changes it.
  static float voxelFor(const Bounds& bounds, int side);

  static std::size_t bytesFor(std::size_t side) {
    return side * side * side * sizeof(glm::u16vec4);
  }

  // Lays the grid over `bounds`, with a border of air. What it held is lost.
  void cover(const Bounds& bounds, float voxel);
  // The surface has only moved rigidly since it was built, which costs nothing.
  void move(const glm::mat4& builtFromStage);

  glm::vec3 origin() const { return origin_; }  // m, as it was built
  const glsl::FieldPlace& place() const { return place_; }
  std::size_t voxels() const;
  const Texture& texture() const { return texture_; }

 private:
  glm::vec3 origin_{0};
  glsl::FieldPlace place_{};
  Texture texture_;
};

// What a layer's strands collide with. Either may be null.
struct Colliders {
  const DistanceField* body = nullptr;
  const DistanceField* obstacles = nullptr;

  // For body/field.glsl.
  void bind() const;
};

}  // namespace pelage
