#pragma once

#include <cstdint>

#include "core/hdr_image.h"

namespace pelage {

// A texture's levels, each half the size of the one before, as GL_RGB9_E5.
struct PackedLevels {
  glm::ivec2 size{0};
  std::vector<std::vector<std::uint32_t>> levels;

  void add(const HdrImage& level);
  std::size_t bytes() const;
};

// The picture as surfaces of each roughness mirror it: see render/environment.h.
PackedLevels prefilterReflections(const HdrImage& picture);

}  // namespace pelage
