#pragma once

#include "render/lens.h"
#include "render/lighting.h"

namespace pelage {

// Depth of field from one exposure through a pinhole, for the window. shaders/render/lens_pass.h
// tells how.
class LensBlur {
 public:
  // For the rasteriser to fill, before apply: metres ahead, or kFarAway where no strand shows.
  const Texture& strandDepths(glm::ivec2 size);
  // `solidDepths` is RenderTargets::depths.
  const Texture& apply(const ViewContext& context, const Lens& lens, const Texture& exposure,
                       const Texture& solidDepths);

  // The strands' depths, the circles, the blurred picture and the tiles.
  static std::size_t bytesFor(std::size_t pixels) { return pixels * (4 + 2 + 8 + 1); }

 private:
  bool hasStrands_ = false;
  Texture strandDepths_, circles_, tiles_, reaches_, blurred_;
};

}  // namespace pelage
