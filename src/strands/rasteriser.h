#pragma once

#include "render/render_targets.h"
#include "strands/span_list.h"

namespace pelage {

// What the profiler calls the passes, so that their time counts toward whatever made the spans.
struct SpanPassNames {
  std::string_view cull, front, density, weigh, colour, ribbons;
};

// Draws spans in compute, anti-aliased. shaders/strands/band.glsl tells how.
class Rasteriser {
 public:
  // Over the targets' resolved picture. It fills `strandDepths` too, if there is one.
  void draw(const ViewContext& context, const SpanList& spans, const RenderTargets& targets,
            const SpanPassNames& names, const Texture* strandDepths = nullptr);

  // For the sun: each texel's DepthRange, and its optical depth down to each slab.
  void measure(const ViewContext& sun, const SpanList& spans, const Texture& opaqueDepths,
               const Texture& ranges, const Texture& opticalDepths);

  static std::size_t bytesFor(std::size_t pixels);

 private:
  void reserve(std::size_t pixels);
  void reserveForPicture(glm::ivec2 band, glm::ivec2 picture);
  void beginBand(const SpanList& spans, glm::ivec2 first, glm::ivec2 end);
  void findRanges(const SpanList& spans, const Texture& opaqueDepths, const Texture& ranges);
  glm::ivec2 bandSize() const { return band_.end - band_.first; }
  void sumDensity(const SpanList& spans);
  void drawBand(const SpanList& spans, const RenderTargets& targets, const SpanPassNames& names,
                const Texture* strandDepths);

  glsl::RasterBand band_{};
  std::size_t room_ = 0;  // pixels of a camera's band
  Buffer<std::uint32_t> fronts_, tileDepths_, solids_, slabs_, colourSums_;
  Texture ranges_;
};

}  // namespace pelage
