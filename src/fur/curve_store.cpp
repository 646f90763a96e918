#include "fur/curve_store.h"

#include <glm/gtc/packing.hpp>

#include "body/octahedral.h"
#include "core/colour.h"
#include "core/parallel.h"
#include "core/vectors.h"
#include "fur/hair/blocks.h"
#include "groom/curves/bound_curves.h"
#include "settings/presets.h"

namespace pelage {
namespace {

std::uint32_t packedDirection(glm::vec3 v) {
  return packDirection(unitOr(v, {0, 1, 0}));
}

}  // namespace

std::size_t curveBytes(const Groom& groom) {
  const BoundCurves* curves = groom.curves();
  if (curves == nullptr) return 0;
  return sizeof(glm::uvec2) * (curves->strands().size() * glsl::kCurveStrandPairs +
                               curves->curveCount() * curves->points());
}

Buffer<glm::uvec2> uploadCurves(const Groom& groom) {
  constexpr float kLargestHalf = 6e4f;
  constexpr float kNarrowest = 1e-3f;  // a width of 0 would mean no strand
  const BoundCurves* curves = groom.curves();
  if (curves == nullptr) return Buffer<glm::uvec2>(std::size_t{1});
  const BoundCurves::Measures& measures = curves->measures();
  std::vector<glm::uvec2> pairs(curveBytes(groom) / sizeof(glm::uvec2));
  parallelFor(curves->strands().size(), [&](std::size_t id) {
    const auto& [seat, offset, blended, weights] = curves->strands()[id];
    glm::uvec2* own = &pairs[id * glsl::kCurveStrandPairs];
    own[0] = {blended[0], blended[1]};
    own[1] = {blended[2], glm::packUnorm2x16({weights.y, weights.z})};
    own[2] = {packedDirection(offset),
              glm::floatBitsToUint(glm::length(offset) / measures.meanLength)};
  });
  const auto pack = [&](std::size_t c) {
    const std::span<const glm::vec3> curve = curves->curve(c);
    const std::span<const float> widths = curves->widths(c);
    glm::uvec2* own = &pairs[curves->strands().size() * glsl::kCurveStrandPairs + c * curve.size()];
    for (std::size_t p = 0; p < curve.size(); ++p) {
      const glm::vec3 link = curve[p] - curve[p > 0 ? p - 1 : 0];
      const float width = widths.empty() ? 1 : std::max(widths[p] / measures.width, kNarrowest);
      const glm::vec2 sizes(glm::length(link) / measures.meanLength, width);
      own[p] = {packedDirection(link), glm::packHalf2x16(glm::min(sizes, kLargestHalf))};
    }
    if (curves->coloured())
      own[0].x = glm::packUnorm4x8({glm::convertLinearToSRGB(curves->colours(c)[1]), 0});
  };
  parallelFor(curves->curveCount(), pack, 256);
  return Buffer<glm::uvec2>(pairs);
}

FurSettings withCurves(FurSettings fur, const BoundCurves& curves, float restScale) {
  // A file of lines that is opened alone is not known for a groom until it has been read.
  const FurSettings defaults;
  const FurSettings& opened = fur.groom.file.empty() ? firstLook().settings.fur : defaults;
  const auto unlessSet = [&](float FurSettings::*setting, float own) {
    if (fur.*setting == defaults.*setting || fur.*setting == opened.*setting) fur.*setting = own;
  };
  const BoundCurves::Measures& measures = curves.measures();
  fur.count = static_cast<int>(curves.strands().size());
  fur.length = measures.meanLength * restScale;
  for (const auto setting :
       {&FurSettings::lengthVariation, &FurSettings::scruff, &FurSettings::clump,
        &FurSettings::tuft, &FurSettings::curl, &FurSettings::frizz, &FurSettings::guard}) {
    unlessSet(setting, 0);
  }
  if (measures.width > 0) {
    unlessSet(&FurSettings::width, measures.width * restScale);
    unlessSet(&FurSettings::tip, measures.tip);
  }
  if (curves.coloured() && inEffect(fur.colouring, true) == FurColouring::Surface) {
    fur.colouring = FurColouring::Surface;
    for (const auto setting : {&FurSettings::tipLightness, &FurSettings::strandVariation,
                               &FurSettings::clumpVariation}) {
      unlessSet(setting, 0);
    }
  }
  return fur;
}

}  // namespace pelage
