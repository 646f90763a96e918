#include "render/shadow_map.h"

#include "gpu/commands.h"
#include "gpu/program.h"

namespace pelage {

void ShadowMap::resize(glm::ivec2 size) {
  if (depth_.size() == size) return;
  depth_ = Texture(GL_DEPTH_COMPONENT16, size);
  stored_ = depth_.view();
  stored_.set(GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  stored_.set(GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    stored_.set(axis, GL_CLAMP_TO_EDGE);
  depth_.set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  depth_.set(GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  target_ = Framebuffer(nullptr, &depth_);
  fronts_ = Texture(GL_R32UI, (size + glsl::kShadowTile - 1) / glsl::kShadowTile);
}

void ShadowMap::begin(glm::ivec2 size) {
  resize(size);
  fronts_.clearIntegers();
  target_.bind();
  target_.clearDepth();
}

void ShadowMap::findFronts(const ViewContext& sun) const {
  sun.bind();
  useProgram("render/shadow_fronts.comp");
  stored_.bind(0);
  fronts_.bindImage(0);
  const glm::uvec2 tiles = fronts_.size();
  dispatchGroups({(tiles.x + glsl::kPixelGroup - 1) / glsl::kPixelGroup, tiles.y, 1});
}

}  // namespace pelage
