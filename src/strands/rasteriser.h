#pragma once

#include "render/canvas.h"
#include "strands/batch.h"

namespace pelage {

// Draws strands in compute, anti-aliased, in the current view. shaders/strands/band.glsl tells how.
class Rasteriser {
 public:
  // Over the canvas's resolved picture. The passes count as the fur's if it is `furred`.
  void draw(const StrandList& strands, const Canvas& canvas, bool furred);

  // For the sun: each texel's DepthRange, and its optical depth down to each slab.
  void measure(const StrandList& strands, const Texture& opaqueDepths, const Texture& ranges,
               const Texture& opticalDepths);

 private:
  void beginBand(const StrandList& strands, glm::ivec2 first, glm::ivec2 end);
  void findRanges(const StrandList& strands, const Texture& opaqueDepths, const Texture& ranges);
  glm::ivec2 bandSize() const { return band_.end - band_.first; }
  void sumDensity(const StrandList& strands);

  glsl::RasterBand band_{};
  Buffer<std::uint32_t> fronts_, tileDepths_, solids_, slabs_, weights_, colourSums_;
  Texture ranges_;
};

}  // namespace pelage
