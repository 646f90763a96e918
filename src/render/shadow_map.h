#pragma once

#include "render/lighting.h"

namespace pelage {

// The depth of solid things as the sun sees them.
class ShadowMap {
 public:
  static constexpr std::size_t kBytesATexel = 2;

  // One texel stands in until it is begun, since shaders need a texture of this kind.
  ShadowMap() { resize({1, 1}); }

  // Clears the map and sends draws to it.
  void begin(glm::ivec2 size);
  // Once the casters are drawn, with the view that drew them.
  void findFronts(const ViewContext& sun) const;

  const Texture& depth() const { return depth_; }
  // The same texels, read as numbers and not compared.
  const Texture& stored() const { return stored_; }
  // For each tile, the depth of the frontmost caster that may shade it.
  const Texture& fronts() const { return fronts_; }

 private:
  void resize(glm::ivec2 size);

  Texture depth_, stored_, fronts_;
  Framebuffer target_;
};

}  // namespace pelage
