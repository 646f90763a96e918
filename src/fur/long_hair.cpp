#include "fur/long_hair.h"

#include <atomic>
#include <glm/gtc/packing.hpp>

#include "core/parallel.h"
#include "fur/curve_store.h"
#include "groom/curves/bound_curves.h"
#include "groom/guides.h"

namespace pelage {
namespace {

static_assert(glsl::kMostLinks + 1 == kMostPoints);

constexpr glm::uvec2 kNoLead{~0U};
constexpr float kGravity = 9.81f;  // m/s²: the solver's own scales are those of hair on Earth

std::uint32_t guideRoom(const Groom& groom) {
  return glm::clamp(groom.limit(), 1U, kMostGuides);
}

// Enough for a curl to be round, and for two spans, since a lone one is drawn as fur is.
std::uint32_t piecesALink(const FurSettings& fur, std::uint32_t links) {
  constexpr float kPiecesATurn = 7;
  constexpr float kFewestPieces = 4;
  const float pieces = glm::max(kFewestPieces, fur.curl > 0 ? kPiecesATurn * fur.curlTurns : 0);
  return static_cast<std::uint32_t>(std::ceil(pieces / static_cast<float>(links)));
}

// Both grow as the root of the length, so that short hair stands much as fur does and long hair
// hangs. At the default firmness, 30 cm of hair has the lengths below.
void setStiffness(glsl::HairParams& params, float length, float firmness) {
  constexpr float kUsualLength = 0.3f, kUsualFirmness = 2;
  constexpr float kStyleLength = 0.03f, kBendLength = 0.05f;  // m
  constexpr float kBendPower = 0.4f;  // the style does the rest, since the solver takes it exactly
  constexpr float kMostBendLength = 0.2f;  // of the length
  const float scale = std::sqrt(length / kUsualLength);
  params.styleLength = kStyleLength * scale * firmness / kUsualFirmness;
  params.bendLength =
      glm::min(kBendLength * scale * std::pow(firmness / kUsualFirmness, kBendPower),
               kMostBendLength * length);
}

// Until a swing has died to a ten-thousandth, or the hair has crept as far where gravity is weak.
float secondsToRest(const glsl::CoatParams& coat, float frequency) {
  constexpr float kDecays = 9;
  const float weight = glm::max(std::abs(coat.gravity) / kGravity, 1e-3f);
  return kDecays / (frequency * glm::min(coat.dampingRatio, weight / (1 + 2 * coat.dampingRatio)));
}

}  // namespace

LongHair::LongHair(const Groom& groom)
    : params_{.links = static_cast<std::uint32_t>(groom.points() - 1),
              .guideStride = guideRoom(groom)},
      curves_(uploadCurves(groom)),
      guides_(std::size_t{params_.guideStride}),
      nodes_(std::size_t{params_.guideStride} * groom.points()),
      links_(GL_RGBA32UI, glm::ivec2(groom.points(), params_.guideStride)) {
  links_.set(GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  links_.set(GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  if (groom.curves() != nullptr) params_.firstCurve = glsl::kCurveStrandPairs * groom.limit();
}

std::size_t LongHair::bytesFor(const Groom& groom, std::uint32_t strands) {
  return curveBytes(groom) + glsl::kVolumeWords * sizeof(std::uint32_t) +
         (sizeof(glsl::GuideNode) + sizeof(glm::uvec4)) * guideRoom(groom) * groom.points() +
         sizeof(glm::uvec2) * slotsFor(strands);
}

void LongHair::seatGuides(std::span<const std::uint32_t> ids) {
  for (std::uint32_t& entry : entries_) {
    if (!std::ranges::binary_search(ids, entry & ~glsl::kNewGuide)) entry = glsl::kNoGuide;
  }
  std::size_t vacant = 0;
  for (const std::uint32_t id : ids) {
    if (std::ranges::binary_search(ids_, id)) continue;
    while (vacant < entries_.size() && entries_[vacant] != glsl::kNoGuide) ++vacant;
    if (vacant == entries_.size()) entries_.emplace_back();
    entries_[vacant] = id | glsl::kNewGuide;
    newGuides_ = true;
  }
  while (!entries_.empty() && entries_.back() == glsl::kNoGuide) entries_.pop_back();
  ids_.assign(ids.begin(), ids.end());
  guides_.write(entries_);
  params_.guides = entries_.size();
}

void LongHair::chooseGuides(const Groom& groom, std::uint32_t strands) {
  follows_.shrink(strands);
  // The solver reads the guides' roots from the first chunk.
  const std::vector<std::uint32_t> ids =
      pelage::chooseGuides(groom, glm::min(strands, kChunkStrands));
  if (ids != ids_) {
    seatGuides(ids);
    leads_.clear();
  }
  if (ids.empty()) return;
  std::vector<std::uint32_t> entryOf(ids.size());
  for (std::uint32_t e = 0; e < entries_.size(); ++e) {
    if (entries_[e] == glsl::kNoGuide) continue;
    entryOf[std::ranges::lower_bound(ids, entries_[e] & ~glsl::kNewGuide) - ids.begin()] = e;
  }
  const GuideFinder finder(groom, ids);
  grownShare_ = static_cast<float>(ids.size()) / static_cast<float>(ids.back() + 1);
  rootSpan_ = finder.roots().longestSide();
  params_.anchor = groom.surface().model().triangles[groom.root(ids[0]).triangle].x;

  leads_.resize(slotsFor(strands), kNoLead);
  std::atomic<bool> found = false;
  const auto findInPatch = [&](std::size_t patch) {
    for (std::uint32_t id = patchOfStrand(patch); id < strands; id += kPatches) {
      const std::uint32_t slot = slotOf(patch, id / kPatches);
      if (leads_[slot] != kNoLead || groom.root(id).length == 0) continue;
      const auto [guides, weights] = finder.leadOf(id);
      leads_[slot] = {entryOf[guides[0]] | entryOf[guides[1]] << 16U,
                      entryOf[guides[2]] | glm::packUnorm4x8({0, 0, weights.y, weights.z})};
      found.store(true, std::memory_order_relaxed);
    }
  };
  parallelFor(kPatches, findInPatch, 16);
  for (std::uint32_t first = 0; found && first < leads_.size(); first += kChunkStrands) {
    follows_.write<glm::uvec2>(
        first, std::span(leads_).subspan(
                   first, std::min<std::size_t>(kChunkStrands, leads_.size() - first)));
  }
}

void LongHair::configure(const FurSettings& fur, const FurSettings& wanted, const CoatSite& site,
                         const Groom& groom, float reach) {
  constexpr float kShortest = 1e-4f;       // m
  constexpr float kChainFrequency = 1.2f;  // a hanging chain's lowest, in sqrt(g / length)
  constexpr float kCellsUsed = glsl::kVolumeSide - 4;
  // Grown hair packs to twice the density of its roots, in a lock of at least this share of its
  // length across.
  constexpr float kPacking = 2, kThinnestLock = 0.2f;
  constexpr float kMostPressure = 360;  // cells a second²: a tenth of a cell in a step
  const float length = glm::max(fur.length, kShortest);
  const BoundCurves* curves = groom.curves();
  params_.stretch = site.stretch;
  params_.ownWidths = curves != nullptr && curves->measures().width > 0 ? 1 : 0;
  params_.ownTaper = wanted.tip == FurSettings().tip ? 1 : 0;
  params_.ownColours =
      curves != nullptr && curves->coloured() && fur.colouring == FurColouring::Surface ? 1 : 0;
  params_.piecesALink = piecesALink(fur, params_.links);
  const glsl::CoatParams coat = coatParams(fur, site, 1, 1);
  setStiffness(params_, length, coat.firmness);
  params_.frequency = kChainFrequency * std::sqrt(kGravity / length);
  sleepsAfter_ = secondsToRest(coat, params_.frequency);
  if (std::exchange(fur_, fur) != fur) wake();
  if (std::exchange(hasGround_, site.hasGround) != site.hasGround) wake();

  params_.cell = (rootSpan_ * site.restScale + 2 * glm::max(reach, kShortest)) / kCellsUsed;
  const float area = grownShare_ * groom.area() * site.restScale * site.restScale;
  const float section = glm::max(area / kPacking, std::pow(kThinnestLock * length, 2.f));
  const float nodes = static_cast<float>(ids_.size() * params_.links);
  params_.room = glm::max(nodes * std::pow(params_.cell, 3.f) / (section * length), 2.f);
  params_.pressure = glm::min(kGravity, kMostPressure * params_.cell);
}

void LongHair::markPlaced() {
  if (!std::exchange(newGuides_, false)) return;
  for (std::uint32_t& entry : entries_) {
    if (entry != glsl::kNoGuide) entry &= ~glsl::kNewGuide;
  }
  guides_.write(entries_);
}

void LongHair::bind(std::uint32_t chunk) const {
  setUniforms(glsl::kHairBlock, params_);
  curves_.bind(glsl::kCurveBuffer);
  follows_.bind(chunk, glsl::kFollowBuffer);
  links_.bind(glsl::kGuideLinkUnit);
}

void LongHair::bindGuides() const {
  guides_.bind(glsl::kGuideBuffer);
  nodes_.bind(glsl::kNodeBuffer);
  volume_.bind(glsl::kVolumeBuffer);
  links_.bindImage(0);
}

}  // namespace pelage
