#pragma once

#include "gpu/texture.h"
#include "render/view.h"

namespace pelage {

// The depth of solid things as the sun sees them.
class ShadowMap {
 public:
  // Clears the map and makes `view` current: what is drawn next casts shadows.
  void begin(const glsl::View& view);

  // For shadow.glsl. A map that was never begun is bound as a placeholder.
  void bind(GLuint unit);

  const Texture& depth() const { return depth_; }

 private:
  void resize(glm::ivec2 size);

  Texture depth_;
  Framebuffer target_;
};

}  // namespace pelage
