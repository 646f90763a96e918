#include "render/shadow_map.h"

namespace pelage {

void ShadowMap::resize(glm::ivec2 size) {
  if (depth_.size() == size) return;
  depth_ = Texture(GL_DEPTH_COMPONENT16, size);
  depth_.set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  depth_.set(GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  target_ = Framebuffer(nullptr, &depth_);
}

void ShadowMap::begin(glm::ivec2 size) {
  resize(size);
  target_.bind();
  target_.clearDepth();
}

}  // namespace pelage
