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

// How one view draws a layer.
struct ViewDetail {
  float cut = 0;        // see lodWidening() in strands/emit.glsl; 0 for no thinning
  float smoothing = 0;  // see strands/smooth.comp
  bool splats = false;  // see strands/splats.glsl

  // How many of a layer's first strands it draws.
  std::uint32_t kept(std::uint32_t strands) const;
};

// For `strands` with an optical depth of `depth`. `pixelsPerMetre` is the most that there are
// anywhere on the layer.
ViewDetail chooseDetail(const FurSettings& fur, std::uint32_t strands, float depth,
                        float pixelsPerMetre);

// Whether strands are long enough in the picture to be seen to touch any but their own skin.
bool showsContact(const FurSettings& fur, float reach, float pixelsPerMetre);

// How many parts of each span are lit, so that curls, bands and the edges of shadows show. A span
// is that `share` of its strand.
std::uint32_t litPartsFor(const FurSettings& fur, std::uint32_t spans, float pixelsPerMetre,
                          float share = 1);

// How many strands stand for the whole layer in the sun's view.
float shadowStrands(std::uint32_t strands, float texelsAcross);
// How many of the first strands to take, for a sample of about that size. Only the first `awake` of
// them can be taken.
std::uint32_t sampleOfStrands(std::uint32_t strands, std::uint32_t awake, float wanted);

}  // namespace pelage
