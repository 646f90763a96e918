#include "fur/detail.h"

#include "fur/strand_array.h"
#include "strands/span_batch.h"

namespace pelage {
namespace {

// The width at the root, in pixels, that thinning out may widen strands to.
float lodPixelsFor(float widthInPixels, const FurSettings& fur, float depth,
                   std::uint32_t strands) {
  constexpr float kUnseen = 0.2f;  // no coat changes at this width
  // In a deep coat only the tips show, so it can be thinned further while the skin stays hidden.
  // Strands of one clump lie on each other, and few are missed while their tips stay fine. Past a
  // few strands for each pixel of a picture, tips may grow to most of a pixel.
  constexpr float kDepthKept = 3.3f;
  constexpr float kFineTip = 0.24f;
  constexpr float kCoarseTip = 0.9f;
  constexpr float kManyStrands = 5.2e6f;
  constexpr float kCountPower = 1.6f;  // above 1, so that ever more strands draw ever fewer
  constexpr float kFinestTip = 0.2f;   // of the root's width: a finer one is too short to show
  const float overTip = 1 / glm::max(fur.tip, kFinestTip);
  const float forClumps = kFineTip * fur.clump * overTip;
  const float forCount =
      widthInPixels * std::pow(static_cast<float>(strands) / kManyStrands, kCountPower);
  const float allowed = glm::clamp(forCount, forClumps, kCoarseTip * overTip);
  return glm::max(kUnseen, glm::min(widthInPixels * depth / kDepthKept, allowed));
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

ViewDetail chooseDetail(const FurSettings& fur, std::uint32_t strands, float depth,
                        float pixelsPerMetre, bool rasterised) {
  // A denser strand covers fewer pixels than a wider one, and looks the same while it is thin. This
  // much of the widening stays as width, since strands on the far side are widened more.
  constexpr float kLeftAsWidth = 1.5f;
  if (!fur.lod) return {};
  const float widthInPixels = fur.width * pixelsPerMetre;
  ViewDetail detail{lodPixelsFor(widthInPixels, fur, depth, strands)};
  detail.keptShare = lodShareAtMost(detail.lodPixels, widthInPixels);
  if (rasterised) {
    detail.opacity = glm::clamp(detail.lodPixels / widthInPixels / kLeftAsWidth, 1.f,
                                glm::max(1 / detail.keptShare, 1.f));
  }
  return detail;
}

std::uint32_t litPartsFor(const FurSettings& fur, std::uint32_t spans, float pixelsPerMetre,
                          float share) {
  constexpr float kPixelsAPart = 96;  // a shadow's edge is spread over a third of this, at most
  constexpr float kFewestPixels = 6;  // of a part, for a curl or a band to show in it
  constexpr float kPartsATurn = 1.5f;
  constexpr float kSteepCurl = 0.5f;  // radians from its axis
  constexpr float kPartsForBands = 4;
  constexpr float kMostParts = 8;
  constexpr float kMostInAll = 4e6f;  // bounds the time and memory that a close view takes
  const float pixels = share * fur.length * pixelsPerMetre;
  // A slight wave turns the strand too little to move its highlight.
  const float slope = glm::two_pi<float>() * fur.curl * fur.curlTurns;
  const float forCurl = kPartsATurn * fur.curlTurns * glm::min(slope / kSteepCurl, 1.f);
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

std::uint32_t sampleOfStrands(std::uint32_t strands, float wanted) {
  // Whole octaves, so that the sample seldom changes, and covers each patch alike.
  const float octave =
      std::round(std::log2(glm::clamp<float>(wanted, 2 * kPatches, kChunkStrands)));
  return glm::min(strands, std::uint32_t{1} << static_cast<unsigned>(octave));
}

}  // namespace pelage
