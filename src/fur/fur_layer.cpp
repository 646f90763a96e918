#include "fur/fur_layer.h"

#include "fur/curve_store.h"
#include "fur/detail.h"
#include "gpu/commands.h"
#include "groom/curves/bound_curves.h"

namespace pelage {

FurLayer::FurLayer(std::shared_ptr<RootStore> roots) : roots_(std::move(roots)) {
  if (roots_->groom().isLong()) hair_ = std::make_unique<LongHair>(roots_->groom());
}

std::uint32_t FurLayer::strandsFor(const FurSettings& fur, float detail) const {
  return glm::min(strandsAtDetail(fur, detail), roots_->groom().limit());
}

void FurLayer::reserve(const FurSettings& fur, float detail) {
  const std::uint32_t strands = strandsFor(fur, detail);
  roots_->reserve(strands);
  if (hair_) hair_->reserve(strands);
}

void FurLayer::configure(const FurSettings& fur, const CoatSite& site, float detail) {
  reserve(fur, detail);
  const BoundCurves* curves = roots_->groom().curves();
  fur_ = curves != nullptr ? withCurves(fur, *curves, site.restScale) : fur;
  fur_.colouring = inEffect(fur_.colouring, site.surfaceHasColours);
  const std::uint32_t had = std::exchange(strands_, strandsFor(fur, detail));
  awake_ = hair_ ? strands_ : glm::min(awake_, strands_);
  unsettled_.from = glm::min(unsettled_.from, awake_);
  const bool regrown = roots_->growthRevision() > rootsRevision_;
  const bool repainted = std::exchange(rootsRevision_, roots_->revision()) != roots_->revision();
  unsettled_.repainted = unsettled_.repainted || repainted;
  if (hair_ && (regrown || had != strands_)) {
    hair_->chooseGuides(roots_->paintedGroom(), strands_);
    unsettled_.repainted = unsettled_.repainted || hair_->hasNewGuides();
  }
  measureReach(fur_, site);
  const float area = roots_->groom().area() * site.restScale * site.restScale;
  fur_.width *= wideningAtDetail(detail, coatDepth(fur_, strands_, area) / detail);
  params_ = coatParams(fur_, site, strands_, area);
  params_.styled = roots_->styled() ? 1 : 0;
  fur_.curl += roots_->mostCurl();  // strands get the segments that the curliest needs
  if (hair_) hair_->configure(fur_, fur, site, roots_->groom(), reach_);
}

void FurLayer::wakeFor(float pixelsPerMetre) {
  if (hair_) return;  // only its guides have a state
  const std::uint32_t wanted =
      chooseDetail(fur_, strands_, params_.depth, pixelsPerMetre).kept(strands_);
  directions_.reserve(wanted);
  swings_.reserve(wanted);
  awake_ = wanted;
  unsettled_.from = glm::min(unsettled_.from, awake_);
  showsContact_ = showsContact(fur_, reach_, pixelsPerMetre);
  directions_.shrink(awake_);
  swings_.shrink(awake_);
}

void FurLayer::measureReach(const FurSettings& fur, const CoatSite& site) {
  unpaintedReach_ = furReach(fur);
  reach_ = (unpaintedReach_ + fur.length * roots_->mostCurl()) * roots_->mostLengthening();
  const BoundCurves* curves = roots_->groom().curves();
  if (curves == nullptr) return;
  const BoundCurves::Measures& measures = curves->measures();
  const float most = glm::max(glm::length(site.stretch[0]),
                              glm::max(glm::length(site.stretch[1]), glm::length(site.stretch[2])));
  reach_ = most * (reach_ * measures.longest / measures.meanLength +
                   site.restScale * measures.farthestRoot);
  constexpr float kFramed = 2;  // a camera makes room for only part of a reach, since fur leans
  unpaintedReach_ = glm::min(kFramed * most * site.restScale * measures.overhang, reach_);
}

float FurLayer::wildestReach() const {
  constexpr float kForGathering = 1.2f, kForVariation = 0.65f, kForFrizz = 7;
  return reach_ * (kForGathering + kForVariation * fur_.lengthVariation + kForFrizz * fur_.frizz);
}

bool FurLayer::needsSettling() const {
  return awake_ > 0 && (unsettled_.from < awake_ || unsettled_.repainted || unsettled_.snapped);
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
  if (hair_) return hair_->bind(chunk);
  directions_.bind(chunk, glsl::kDirectionBuffer);
  swings_.bind(chunk, glsl::kSwingBuffer);
}

}  // namespace pelage
