#include "fur/coat_store.h"

#include "gpu/commands.h"

namespace pelage {
namespace {

static_assert(glsl::kPatchBits == kPatchBits && glsl::kRun == kRun);
constexpr std::uint32_t kChunkLayers = CoatStore::kChunk / kPageSlots;

template <class T>
Buffer<T> grownTo(const Buffer<T>& buffer, std::size_t count) {
  Buffer<T> grown(count);
  if (buffer.size() > 0) grown.copyFrom(buffer, buffer.size());
  return grown;
}

}  // namespace

void CoatStore::reserve(std::uint32_t strands) {
  const std::uint32_t wanted = pagesFor(strands);
  if (wanted <= layers_) return;
  groom_->reserve(strands);
  while (layers_ < wanted) {
    const std::uint32_t index = layers_ / kChunkLayers;
    const std::uint32_t end = glm::min(wanted, (index + 1) * kChunkLayers);
    const std::size_t slots = std::size_t{kPageSlots} * (end - index * kChunkLayers);
    chunks_.resize(index + 1);
    Chunk& chunk = chunks_[index];
    chunk = {grownTo(chunk.roots, slots), grownTo(chunk.directions, slots),
             grownTo(chunk.swings, slots)};
    const SlotRange fresh{layers_ * kPageSlots, (end - layers_) * kPageSlots};
    layers_ = end;
    upload(fresh);
  }
}

void CoatStore::trim(std::uint32_t strands) {
  const std::uint32_t needed = (strands + kChunk - 1) / kChunk;
  if (needed >= chunks_.size()) return;
  chunks_.resize(needed);
  layers_ = needed * kChunkLayers;
}

bool CoatStore::setPaint(std::span<const Dab> paint) {
  const bool inStep = paintRevision_ == groom_->paintRevision();
  if (inStep && std::ranges::equal(paint, paint_)) return false;
  const std::vector<SlotRange> changed = groom_->setPaint(paint);
  paint_.assign(paint.begin(), paint.end());
  paintRevision_ = groom_->paintRevision();
  // Each small write costs about as much as this many slots of a large one.
  constexpr std::size_t kSlotsAWrite = 512;
  if (inStep && changed.size() * kSlotsAWrite < std::size_t{layers_} * kPageSlots) {
    for (const SlotRange& range : changed) upload(range);
  } else {
    upload({0, layers_ * kPageSlots});
  }
  return true;
}

void CoatStore::upload(SlotRange range) {
  const std::uint32_t end = glm::min(range.first + range.count, layers_ * kPageSlots);
  for (std::uint32_t slot = range.first; slot < end;) {
    const std::uint32_t count = glm::min(end - slot, kPageSlots - slot % kPageSlots);
    chunks_[slot / kChunk].roots.write(
        groom_->page(slot / kPageSlots).subspan(slot % kPageSlots, count), slot % kChunk);
    slot += count;
  }
}

void CoatStore::bind(std::uint32_t chunk, std::uint32_t first, std::uint32_t end,
                     glsl::CoatPass& pass) const {
  pass.firstId = chunk * kChunk;
  pass.first = glm::max(first, pass.firstId) - pass.firstId;
  pass.end = glm::min(end - pass.firstId, kChunk);
  pass.ranks = (pass.end + kPatches - 1) / kPatches - pass.first / kPatches;
  setUniforms(glsl::kPassBlock, pass);
  chunks_[chunk].roots.bind(glsl::kRootBuffer);
  chunks_[chunk].directions.bind(glsl::kDirectionBuffer);
  chunks_[chunk].swings.bind(glsl::kSwingBuffer);
}

}  // namespace pelage
