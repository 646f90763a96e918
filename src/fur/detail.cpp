#include "fur/detail.h"

#include "fur/strand_array.h"

namespace pelage {
namespace {

// Of the root's width, the mean of what shows. In a deep coat that is only the tips, unless clumps
// lay it open.
float shownWidth(const FurSettings& fur, float depth) {
  constexpr float kShownDepth = 1.2f;  // optical
  constexpr float kLaidOpen = 0.5f;    // the share of the coat that the tightest clumps show
  const float shown = glm::max(kShownDepth / glm::max(depth, kShownDepth),
                               kLaidOpen * glm::max(fur.clump, fur.tuft));
  return std::sqrt(glm::mix(fur.tip * fur.tip, 1.f, shown));
}

}  // namespace

std::uint32_t strandsAtDetail(const FurSettings& fur, float detail) {
  return fur.visible ? static_cast<std::uint32_t>(std::ceil(double{detail} * fur.count)) : 0;
}

float detailOfLayer(std::span<const FurSettings> layers, std::size_t layer, float detail) {
  const auto most = static_cast<float>(std::ranges::max(layers, {}, &FurSettings::count).count);
  const auto own = static_cast<float>(layers[layer].count);
  return own < most ? glm::min(detail * most / glm::max(own, 1.f), 1.f) : detail;
}

// They cover as much as the whole layer, unless it is deep: then most of it was hidden, and finer
// strands look more like it.
float wideningAtDetail(float detail, float depth) {
  constexpr float kHidesSkin = 2.5f;    // optical depth
  constexpr float kExcessShed = 0.75f;  // as a power, at the least detail
  const float excess = glm::max(depth / kHidesSkin, 1.f);
  return glm::max(std::pow(excess, kExcessShed * (detail - 1)) / detail, 1.f);
}

std::uint32_t ViewDetail::kept(std::uint32_t strands) const {
  if (cut == 0 || cut >= 1) return strands;
  return static_cast<std::uint32_t>(std::ceil(double{cut} * strands));
}

// Strands of width w pixels show about 1 / w to a pixel, however many there are, and the variance
// of the pixel is in proportion to w. So thinning adds the same grain to any coat at any distance
// if it adds the same width to its strands. Splats add some too, in proportion to w.
ViewDetail chooseDetail(const FurSettings& fur, std::uint32_t strands, float depth,
                        float pixelsPerMetre) {
  // Pixels of width, which both may add. Where strands are short in the picture, so is their body:
  // much of it is outline, which aliases already.
  constexpr float kGrainOfShort = 0.095f, kGrainOfLong = 0.14f;
  constexpr float kShortPixels = 4, kLongPixels = 16;
  constexpr float kSplatGrain = 0.4f;
  // Between these widths at the root, and these numbers of strands to a pixel, single strands begin
  // to show, and are drawn as they are.
  constexpr float kThinPixels = 0.7f, kWidePixels = 1.3f;
  constexpr float kManyAPixel = 4, kFewAPixel = 2;
  constexpr float kDense = 2, kSparse = 0.25f;  // an optical depth; the least share of the grain
  constexpr float kFewest = 8192;               // strands: no whisker goes
  const float pixels = fur.width * pixelsPerMetre;
  const float aPixel = depth / glm::max(0.5f * (1 + fur.tip) * pixels, 1e-30f);
  const float thin = std::min({(kWidePixels - pixels) / (kWidePixels - kThinPixels),
                               (aPixel - kFewAPixel) / (kManyAPixel - kFewAPixel), 1.f});
  if (!fur.lod || thin <= 0 || static_cast<float>(strands) <= kFewest) return {};
  const float shown = pixels * shownWidth(fur, depth);
  const float grain =
      glm::mix(kGrainOfShort, kGrainOfLong,
               glm::smoothstep(kShortPixels, kLongPixels, fur.length * pixelsPerMetre));
  const float added =
      thin * glm::clamp(depth / kDense, kSparse, 1.f) * glm::max(grain - kSplatGrain * shown, 0.f);
  const float kept = glm::max(shown / (shown + added), kFewest / static_cast<float>(strands));
  return {.cut = kept / (1 - glsl::kLodFade),
          .smoothing = thin,
          .splats = thin > 0.5f && fur.segments == 0};
}

bool showsContact(const FurSettings& fur, float reach, float pixelsPerMetre) {
  constexpr float kLeastPixels = 10;
  return !fur.lod || reach * pixelsPerMetre > kLeastPixels;
}

std::uint32_t litPartsFor(const FurSettings& fur, std::uint32_t spans, float pixelsPerMetre,
                          float share) {
  constexpr float kPixelsAPart = 96;  // a shadow's edge is spread over a third of this, at most
  constexpr float kFewestPixels = 6;  // of a part, for a curl or a band to show in it
  const float partsATurn = fur.lod ? 1.2f : 1.5f;
  constexpr float kSteepCurl = 0.5f;  // radians from its axis
  constexpr float kPartsForBands = 4;
  constexpr float kMostParts = 8;
  constexpr float kMostInAll = 4e6f;  // bounds the time and memory that a close view takes
  const float pixels = share * fur.length * pixelsPerMetre;
  // A slight wave turns the strand too little to move its highlight.
  const float slope = glm::two_pi<float>() * fur.curl * fur.curlTurns;
  const float forCurl = partsATurn * fur.curlTurns * glm::min(slope / kSteepCurl, 1.f);
  const float forPattern = share * glm::max(forCurl, fur.ramp.empty() ? 0 : kPartsForBands);
  const float wanted =
      glm::max(pixels / kPixelsAPart, glm::min(forPattern, pixels / kFewestPixels));
  const float most = glm::clamp(kMostInAll / static_cast<float>(spans + 1), 1.f, kMostParts);
  return static_cast<std::uint32_t>(glm::clamp(std::ceil(wanted), 1.f, std::round(most)));
}

float shadowStrands(std::uint32_t strands, float texelsAcross) {
  constexpr float kStrandsATexel = 0.5f;  // with fewer, the shadow shows their grain
  constexpr float kManyStrands = 5e6f;    // finer strands than these need a larger sample
  return kStrandsATexel * texelsAcross * texelsAcross *
         glm::max(static_cast<float>(strands) / kManyStrands, 1.f);
}

std::uint32_t sampleOfStrands(std::uint32_t strands, std::uint32_t awake, float wanted) {
  // Whole octaves, so that the sample seldom changes, and covers each patch alike.
  const float octave =
      std::round(std::log2(glm::clamp<float>(wanted, 2 * kPatches, kChunkStrands)));
  return glm::min(awake < strands ? std::bit_floor(awake) : strands,
                  std::uint32_t{1} << static_cast<unsigned>(octave));
}

}  // namespace pelage
