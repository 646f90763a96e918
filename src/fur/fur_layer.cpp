#include "fur/fur_layer.h"

#include "fur/detail.h"
#include "gpu/commands.h"

namespace pelage {

std::uint32_t FurLayer::strandsFor(const FurSettings& fur, float detail) const {
  return glm::min(strandsAtDetail(fur, detail), roots_->groom().limit());
}

void FurLayer::reserve(const FurSettings& fur, float detail) {
  const std::uint32_t strands = strandsFor(fur, detail);
  roots_->reserve(strands);
  directions_.reserve(strands);
  swings_.reserve(strands);
}

void FurLayer::configure(const FurSettings& fur, const CoatSite& site, float detail) {
  reserve(fur, detail);
  fur_ = fur;
  fur_.colouring = inEffect(fur.colouring, site.surfaceHasColours);
  strands_ = strandsFor(fur, detail);
  directions_.trim(strands_);
  swings_.trim(strands_);
  unsettled_.from = glm::min(unsettled_.from, strands_);
  if (std::exchange(rootsRevision_, roots_->revision()) != roots_->revision()) {
    unsettled_.repainted = true;
  }
  const float area = roots_->groom().area() * site.restScale * site.restScale;
  fur_.width *= wideningAtDetail(detail, coatDepth(fur_, strands_, area) / detail);
  params_ = coatParams(fur_, site, strands_, area);
  params_.styled = roots_->styled() ? 1 : 0;
  fur_.curl += roots_->mostCurl();  // strands get the segments that the curliest needs
}

bool FurLayer::needsSettling() const {
  return strands_ > 0 && (unsettled_.from < strands_ || unsettled_.repainted || unsettled_.snapped);
}

void FurLayer::bindParams() const {
  setUniforms(glsl::kObjectBlock, params_);
}

void FurLayer::bindChunk(std::uint32_t chunk, std::uint32_t first, std::uint32_t end,
                         glsl::CoatPass& pass) const {
  pass.firstId = chunk * kChunkStrands;
  pass.first = glm::max(first, pass.firstId) - pass.firstId;
  pass.end = glm::min(end - pass.firstId, kChunkStrands);
  pass.ranks = (pass.end + kPatches - 1) / kPatches - pass.first / kPatches;
  setUniforms(glsl::kPassBlock, pass);
  roots_->bind(chunk);
  directions_.bind(chunk, glsl::kDirectionBuffer);
  swings_.bind(chunk, glsl::kSwingBuffer);
}

}  // namespace pelage
