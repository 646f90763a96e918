#include "strands/opacity_map.h"

#include "gpu/commands.h"
#include "gpu/program.h"

namespace pelage {

void OpacityMap::begin(const glsl::View& view, const ShadowMap& solids) {
  const glm::ivec2 size(view.size);
  if (opticalDepths_.size() != size) {
    solidDepths_ = Texture(GL_R32F, size);
    ranges_ = Texture(GL_RG32UI, size);
    opticalDepths_ = Texture::volume(GL_R16F, glm::ivec3(size, glsl::kSlabs));
  }
  setUniforms(glsl::kViewBlock, view);
  useProgram("strands/sun_depths.comp");
  solids.depth().set(GL_TEXTURE_COMPARE_MODE, GL_NONE);
  solids.depth().bind(0);
  solidDepths_.bindImage(0);
  dispatch(size, glsl::kPixelGroup);
  glBindTextureUnit(0, 0);
  solids.depth().set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  pyramid_.build(solidDepths_);
}

void OpacityMap::finish(const StrandList& strands, Rasteriser& rasteriser) {
  rasteriser.measure(strands, solidDepths_, ranges_, opticalDepths_);
}

void OpacityMap::bind() const {
  ranges_.bind(glsl::kCoatFrontUnit);
  opticalDepths_.bind(glsl::kCoatDepthUnit);
}

}  // namespace pelage
