#include "render/lens_blur.h"

#include <utility>

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"
#include "render/lens_pass.h"

namespace pelage {

const Texture& LensBlur::strandDepths(glm::ivec2 size) {
  if (strandDepths_.size() != size) strandDepths_ = Texture(GL_R32F, size);
  hasStrands_ = true;
  return strandDepths_;
}

const Texture& LensBlur::apply(const ViewContext& context, const Lens& lens,
                               const Texture& exposure, const Texture& solidDepths) {
  constexpr float kWidestBlur = 1.f / 12;  // radius, in picture heights: bounds the search
  constexpr int kTile = glsl::kPixelGroup;
  const Pass pass("lens");
  const glm::ivec2 size = exposure.size();
  if (blurred_.size() != size) {
    circles_ = Texture(GL_R16F, size);
    tiles_ = Texture(GL_R16F, (size + kTile - 1) / kTile);
    reaches_ = Texture(GL_R16F, tiles_.size());
    blurred_ = Texture(GL_RGBA16F, size);
  }
  const glsl::LensPass block{.farBlur = lens.farBlur(size),
                             .focus = lens.focus,
                             .widest = kWidestBlur * static_cast<float>(size.y),
                             .hasStrands = hasStrands_ ? 1U : 0U};
  context.bind();
  useProgram("render/lens_circles.comp");
  setUniforms(glsl::kPassBlock, block);
  solidDepths.bind(0);
  (std::exchange(hasStrands_, false) ? strandDepths_ : solidDepths).bind(1);
  circles_.bindImage(0);
  tiles_.bindImage(1);
  dispatch(size, kTile);

  useProgram("render/lens_reach.comp");
  tiles_.bind(0);
  reaches_.bindImage(0);
  dispatch(tiles_.size(), kTile);

  useProgram("render/lens_gather.comp");
  exposure.bind(0);
  circles_.bind(1);
  reaches_.bind(2);
  blurred_.bindImage(0);
  dispatch(size, kTile);
  return blurred_;
}

}  // namespace pelage
