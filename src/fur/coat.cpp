#include "fur/coat.h"

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

// An even sample of at least this many strands stands for the whole coat in the sun's view.
constexpr std::uint32_t kShadowStrands = 64 * kPatches;
// A machine that draws less of a coat than this cannot spare the time for a fine collider either.
constexpr float kCoarseDetail = 0.15f;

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
  const float overTip = 1 / glm::max(fur.tip, 0.2f);
  const float forClumps = kFineTip * fur.clump * overTip;
  const float forCount = widthInPixels * std::pow(static_cast<float>(strands) / kManyStrands, 1.6f);
  const float allowed = glm::clamp(forCount, forClumps, kCoarseTip * overTip);
  return glm::max(kUnseen, glm::min(widthInPixels * depth / kDepthKept, allowed));
}

// How much wider the share `detail` of a coat's strands are. They cover as much as the whole coat,
// unless it is deep: then most of it was hidden, and finer strands look more like it.
float wideningFor(float detail, float depth) {
  constexpr float kHidesSkin = 2.5f;
  const float excess = glm::max(depth / kHidesSkin, 1.f);
  return glm::max(std::pow(excess, 0.75f * (detail - 1)) / detail, 1.f);
}

}  // namespace

std::uint32_t Coat::strandsFor(const FurSettings& fur, float detail) const {
  const auto wanted = static_cast<std::uint32_t>(std::ceil(double{detail} * fur.count));
  return glm::min(wanted, groom().limit());
}

void Coat::reserve(const Model& model, const FurSettings& fur, float detail) {
  const std::uint32_t strands = strandsFor(fur, detail);
  store_.reserve(strands);
  for (std::uint32_t first = 0; first < strands; first += CoatStore::kChunk) {
    const std::size_t chunk = first / CoatStore::kChunk;
    if (chunk == batches_.size()) batches_.emplace_back();
    batches_[chunk].reserve(pagesFor(glm::min(strands - first, CoatStore::kChunk)) * kPageSlots);
  }
  if (fur.collide && !collider_) collider_.emplace(model, groom().furredParts());
}

void Coat::configure(const FurSettings& fur, const CoatSite& site, float detail) {
  fur_ = fur;
  detail_ = detail;
  strands_ = strandsFor(fur, detail);
  settled_ = glm::min(settled_, strands_);
  store_.trim(strands_);
  batches_.resize((strands_ + CoatStore::kChunk - 1) / CoatStore::kChunk);
  batchesUsed_ = glm::min(batchesUsed_, batches_.size());
  const float area = groom().area() * site.restScale * site.restScale;
  fur_.width *= wideningFor(detail, coatDepth(fur_, strands_, area) / detail);
  params_ = coatParams(fur_, site, strands_, area);
}

void Coat::bind(const Body& body) const {
  body.bind();
  setUniforms(glsl::kObjectBlock, params_);
  if (collider_) collider_->bind();
}

void Coat::feel(const Body& body, const Bounds& bounds) {
  if (fur_.collide && collider_ && strands_ > 0) {
    collider_->build(body, bounds, detail_ < kCoarseDetail);
  }
}

void Coat::follow(const glm::mat4& feltFromStage) {
  if (fur_.collide && collider_) collider_->follow(feltFromStage);
}

void Coat::solve(std::string_view kernel, const Body& body, std::uint32_t first,
                 float seconds) const {
  useProgram(kernel);
  bind(body);
  store_.forChunks(first, strands_, {.step = seconds}, [](auto, const glsl::CoatPass& pass) {
    dispatch(threadsFor(pass), glsl::kLineGroup);
  });
}

void Coat::step(const Body& body, float seconds) const {
  if (!fur_.collide) return solve("fur/solve_free.comp", body, 0, seconds);
  const float longest = longestLink(fur_) * mostLengthening();
  const bool simple = params_.hasGround == 0 && longest < glsl::kProbeStride * collider_->voxel();
  solve(simple ? "fur/solve_simple.comp" : "fur/solve.comp", body, 0, seconds);
}

void Coat::settle(const Body& body, float stepSeconds) {
  settled_ = 0;
  settleNew(body, stepSeconds);
}

void Coat::settleNew(const Body& body, float stepSeconds) {
  if (settled_ == strands_) return;
  const Pass pass("fur settle");
  solve("fur/settle.comp", body, settled_, stepSeconds);
  settled_ = strands_;
}

glsl::StrandStyle Coat::styleIn(const StrandList& list) const {
  glsl::StrandStyle style = list.style;
  style.segments = fur_.segments;
  style.ribbonSegments = evenSegments(fur_) * (fur_.segments == 0 ? list.fineness : 1);
  style.tip = fur_.tip;
  style.curlTurns = fur_.curlTurns;
  style.freePath = glm::max(fur_.length / glm::max(params_.depth, 1.f), 1e-5f);
  return style;
}

void Coat::emit(const Body& body, float lag, float pixelsPerMetre, StrandList& list) {
  glsl::StrandStyle style = styleIn(list);
  style.exact = 1;
  const float widthInPixels = fur_.width * pixelsPerMetre;
  if (fur_.lod && list.mayThin)
    style.lodPixels = lodPixelsFor(widthInPixels, fur_, params_.depth, strands_);
  const double kept = lodShareAtMost(style, widthInPixels);
  // A denser strand covers fewer pixels than a wider one, and looks the same while it is thin.
  if (style.rasterised != 0) {
    style.opacity = glm::clamp(style.lodPixels / widthInPixels / 1.5f, 1.f,
                               glm::max(1 / static_cast<float>(kept), 1.f));
  }
  batchesUsed_ = 0;
  list.dense = list.dense || kept * strands_ > 2 * CoatStore::kChunk;
  bind(body);
  useProgram("fur/emit.comp");
  store_.forChunks(0, static_cast<std::uint32_t>(std::ceil(kept * strands_)),
                   {.lag = lag,
                    .perCount = 1 / static_cast<float>(glm::max(strands_, 1U)),
                    .narrowing = 1 / style.opacity},
                   [&](std::uint32_t chunk, const glsl::CoatPass& pass) {
                     style.slots = threadsFor(pass);
                     batches_[chunk].begin(style);
                     dispatch(style.slots, glsl::kLineGroup);
                     list.add(batches_[chunk], fur_.length);
                     ++batchesUsed_;
                   });
}

void Coat::light() const {
  useProgram("fur/light.comp");
  setUniforms(glsl::kObjectBlock, params_);
  for (const StrandBatch& batch : std::span(batches_).first(batchesUsed_)) batch.dispatchItems();
}

void Coat::emitShadow(const Body& body, float lag, StrandList& list) {
  if (!fur_.shadow) return;
  const std::uint32_t sample =
      glm::min(strands_, glm::clamp(strands_ / 40, kShadowStrands, CoatStore::kChunk));
  useProgram("fur/emit.comp");
  bind(body);
  store_.forChunks(0, sample, {.lag = lag, .narrowing = 1}, [&](auto, const glsl::CoatPass& pass) {
    glsl::StrandStyle style = styleIn(list);
    style.slots = threadsFor(pass);
    style.opacity = static_cast<float>(strands_) / static_cast<float>(sample);
    shadowBatch_.begin(style);
    dispatch(style.slots, glsl::kLineGroup);
    list.add(shadowBatch_, fur_.length);
  });
}

Undercoat Coat::undercoat() const {
  const bool ownColour = fur_.colouring != FurColouring::Surface;
  return {params_.depth, params_.rootColour, ownColour ? 1.f : 0.f};
}

std::uint64_t Coat::drawn() const {
  std::uint64_t total = 0;
  for (const StrandBatch& batch : std::span(batches_).first(batchesUsed_)) total += batch.drawn();
  return total;
}

}  // namespace pelage
