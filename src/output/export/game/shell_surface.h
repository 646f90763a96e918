#pragma once

#include <span>

#include "model/model.h"

namespace pelage {

// Part of a body, simplified and laid out flat in an image with texels of one size. The model's own
// UVs would not serve: they may be missing, mirrored or stretched.
struct ShellSurface {
  static constexpr std::uint32_t kNoTriangle = ~0U;

  // With at most `most` triangles, on about `texels` texels. It may have none.
  ShellSurface(const Model& body, std::span<const glm::uvec3> skin, std::size_t most, float texels);

  // The weights of a triangle's corners at the middle of a texel, which may lie just outside it.
  glm::vec3 weightsAt(std::uint32_t triangle, glm::ivec2 texel) const;

  std::vector<std::uint32_t> sources;  // for each vertex, the body's
  std::vector<glm::vec2> texelCoords;  // in texels
  std::vector<glm::uvec3> triangles;
  float error = 0;  // how far it may be from the skin
  glm::ivec2 size{0};
  std::vector<std::uint32_t> triangleAt;  // each texel that is in or beside one
};

}  // namespace pelage
