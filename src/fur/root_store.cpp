#include "fur/root_store.h"

#include "fur/blocks.h"

namespace pelage {

namespace {

// Ranges in order, with the gaps filled that cost less to write than to skip.
std::vector<SlotRange> joined(std::span<const SlotRange> ranges) {
  constexpr std::uint32_t kSlotsAWrite = 512;  // a small write costs about as much as these
  std::vector<SlotRange> fewer;
  for (const SlotRange& range : ranges) {
    if (fewer.empty() || range.first > fewer.back().first + fewer.back().count + kSlotsAWrite) {
      fewer.push_back(range);
    }
    fewer.back().count = range.first + range.count - fewer.back().first;
  }
  return fewer;
}

bool changesGrowth(const Dab& dab) {
  return dab.brush == Brush::Grow || dab.brush == Brush::Shave || dab.brush == Brush::Erase;
}

}  // namespace

static_assert(glsl::kPatchBits == kPatchBits && glsl::kRun == kRun &&
              glsl::kUnitRootLength == kUnitRootLength);

RootStore::RootStore(std::shared_ptr<Groom> groom)
    : groom_(std::move(groom)),
      paint_(groom_->paint().begin(), groom_->paint().end()),
      groomRevision_(groom_->paintRevision()),
      cover_(groom_->vertexCover().begin(), groom_->vertexCover().end()),
      dye_(groom_->vertexDye().begin(), groom_->vertexDye().end()) {
  roots_.setPlanes(groom_->styled() ? 2 : 1);
}

const Groom& RootStore::paintedGroom() {
  groom_->setPaint(paint_);
  groomRevision_ = groom_->paintRevision();
  return *groom_;
}

void RootStore::reserve(std::uint32_t strands) {
  const std::uint32_t had = roots_.slots();
  if (slotsFor(strands) <= had) return;
  paintedGroom();
  groom_->reserve(strands);
  extremes_ = groom_->paintExtremes();
  try {
    roots_.reserve(strands);
  } catch (const std::exception&) {
    upload({had, roots_.slots() - had});  // the chunks that there was room for
    throw;
  }
  upload({had, roots_.slots() - had});
}

void RootStore::setPaint(std::span<const Dab> paint) {
  const auto [firstNew, firstOld] = std::ranges::mismatch(paint, paint_);
  if (firstNew == paint.end() && firstOld == paint_.end()) return;
  const bool inStep = groomRevision_ == groom_->paintRevision();
  const std::vector<SlotRange> changed = groom_->setPaint(paint);
  roots_.setPlanes(groom_->styled() ? 2 : 1);
  if (std::any_of(firstOld, paint_.end(), changesGrowth) ||
      std::any_of(firstNew, paint.end(), changesGrowth)) {
    growthRevision_ = revision_ + 1;
  }
  paint_.erase(firstOld, paint_.end());
  paint_.insert(paint_.end(), firstNew, paint.end());
  extremes_ = groom_->paintExtremes();
  dye_.assign(groom_->vertexDye().begin(), groom_->vertexDye().end());
  cover_.assign(groom_->vertexCover().begin(), groom_->vertexCover().end());
  groomRevision_ = groom_->paintRevision();
  ++revision_;
  for (const SlotRange& range :
       inStep ? joined(changed) : std::vector{SlotRange{0, roots_.slots()}}) {
    upload(range);
  }
}

float RootStore::mostLengthening() const {
  constexpr float kLongest = std::numeric_limits<decltype(Root::length)>::max() + 1;
  // In steps, since bounds and colliders are made again whenever it changes.
  constexpr float kStep = 1.25f;
  if (paint_.empty()) return 1;
  float most = kLongest / kUnitRootLength;
  while (most < extremes_.length) most *= kStep;
  return most;
}

float RootStore::mostCurl() const {
  return extremes_.curl > 0 ? glsl::kPaintedCurl : 0;
}

void RootStore::upload(SlotRange range) {
  const std::uint32_t end = glm::min(range.first + range.count, roots_.slots());
  for (std::uint32_t slot = range.first; slot < end;) {
    const std::uint32_t count = glm::min(end - slot, kPageSlots - slot % kPageSlots);
    roots_.write(slot, groom_->page(slot / kPageSlots).subspan(slot % kPageSlots, count));
    if (styled()) {
      roots_.write(slot, groom_->stylePage(slot / kPageSlots).subspan(slot % kPageSlots, count), 1);
    }
    slot += count;
  }
}

void RootStore::bind(std::uint32_t chunk) const {
  roots_.bind(chunk, glsl::kRootBuffer);
}

}  // namespace pelage
