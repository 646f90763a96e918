#include "strands/opacity_map.h"

#include "gpu/commands.h"
#include "gpu/program.h"

namespace pelage {

const DepthPyramid& OpacityMap::begin(const ViewContext& sun, const ShadowMap& solids) {
  const glm::ivec2 size(sun.view.size);
  if (opticalDepths_.size() != size) {
    solidDepths_ = Texture(GL_R32F, size);
    ranges_ = Texture(GL_RG32UI, size);
    opticalDepths_ = Texture::volume(GL_R16F, glm::ivec3(size, glsl::kSlabs));
  }
  sun.bind();
  useProgram("strands/sun_depths.comp");
  solids.stored().bind(0);
  solidDepths_.bindImage(0);
  dispatch(size, glsl::kPixelGroup);
  pyramid_.build(solidDepths_);
  return pyramid_;
}

void OpacityMap::finish(const ViewContext& sun, const SpanList& spans, Rasteriser& rasteriser) {
  rasteriser.measure(sun, spans, solidDepths_, ranges_, opticalDepths_);
}

}  // namespace pelage
