#include "strands/depth_pyramid.h"

#include "gpu/commands.h"
#include "gpu/program.h"
#include "strands/blocks.h"

namespace pelage {

void DepthPyramid::build(const Texture& depths) {
  constexpr int kTilesAGroup = 1 << (glsl::kPyramidLevels - 1);
  constexpr int kPixelsAGroup = kTilesAGroup * glsl::kFrontTile;
  const glm::ivec2 size = (depths.size() + kPixelsAGroup - 1) / kPixelsAGroup * kTilesAGroup;
  if (levels_.size() != size) levels_ = Texture(GL_R32F, size, glsl::kPyramidLevels);
  useProgram("strands/pyramid.comp");
  depths.bind(glsl::kOpaqueDepthUnit);
  for (int level = 0; level < glsl::kPyramidLevels; ++level) levels_.bindImage(level, level);
  dispatch(size, kTilesAGroup);
}

void DepthPyramid::bind() const {
  levels_.bind(glsl::kPyramidUnit);
}

}  // namespace pelage
