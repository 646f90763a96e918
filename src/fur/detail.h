#pragma once

#include <cstdint>
#include <span>

#include "settings/fur_settings.h"

namespace pelage {

// A weak machine keeps only the share `detail` of a layer's strands.
std::uint32_t strandsAtDetail(const FurSettings& fur, float detail);
// That share is of an object's fullest layer. A sparser one, such as whiskers, keeps more.
float detailOfLayer(std::span<const FurSettings> layers, std::size_t layer, float detail);
// How much wider those are, in a layer whose full optical depth is `depth`.
float wideningAtDetail(float detail, float depth);

// How one view thins a layer out: see lodWidening() in strands/emit.glsl.
struct ViewDetail {
  float lodPixels = 0;  // the width that thinner strands are widened to; 0 for no thinning
  float keptShare = 1;  // of the strands, at most
  float opacity = 1;    // the part of the widening that makes strands denser and not wider
};

// `pixelsPerMetre` is the most that there are anywhere on the layer. Ribbons cannot be denser, so
// only spans that are `rasterised` get an opacity.
ViewDetail chooseDetail(const FurSettings& fur, std::uint32_t strands, float depth,
                        float pixelsPerMetre, bool rasterised);

// How many parts of each span are lit, so that curls, bands and the edges of shadows show. A span
// is that `share` of its strand.
std::uint32_t litPartsFor(const FurSettings& fur, std::uint32_t spans, float pixelsPerMetre,
                          float share = 1);

// How many strands stand for the whole layer in the sun's view.
float shadowStrands(std::uint32_t strands, float texelsAcross);
// How many of the first strands to take, for a sample of about that size.
std::uint32_t sampleOfStrands(std::uint32_t strands, float wanted);

}  // namespace pelage
