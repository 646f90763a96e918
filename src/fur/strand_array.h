#pragma once

#include <vector>

#include "gpu/buffer.h"
#include "groom/root.h"
#include "strands/blocks.h"

namespace pelage {

// Strands are stored, simulated and drawn in chunks of this many, which each fill one batch.
inline constexpr std::uint32_t kChunkStrands = glsl::kBatchSlots;

// One value for each strand, on the GPU, in the slots of groom/root.h.
template <class T>
class StrandArray {
 public:
  // Makes room for `strands`, keeping those that are there.
  void reserve(std::uint32_t strands) {
    const std::uint32_t wanted = slotsFor(strands);
    while (slots_ < wanted) {
      const std::uint32_t index = slots_ / kChunkStrands;
      resizeLast(index, glm::min(wanted - index * kChunkStrands, kChunkStrands));
    }
  }

  // Frees the chunks that `strands` do not need, and most of the last if they need little of it.
  void trim(std::uint32_t strands) {
    constexpr std::uint32_t kExcess = 2;
    const std::uint32_t needed = (strands + kChunkStrands - 1) / kChunkStrands;
    if (needed < chunks_.size()) {
      chunks_.resize(needed);
      slots_ = needed * kChunkStrands;
    }
    if (needed == 1 && slots_ > kExcess * slotsFor(strands)) resizeLast(0, slotsFor(strands));
  }

  // The values lie within one chunk.
  void write(std::uint32_t firstSlot, std::span<const T> values) {
    chunks_[firstSlot / kChunkStrands].write(values, firstSlot % kChunkStrands);
  }

  std::uint32_t slots() const { return slots_; }
  void bind(std::uint32_t chunk, unsigned binding) const { chunks_[chunk].bind(binding); }

 private:
  void resizeLast(std::uint32_t index, std::uint32_t slots) {
    Buffer<T> resized(slots);
    chunks_.resize(index + 1);
    const std::size_t kept = std::min<std::size_t>(chunks_[index].size(), slots);
    if (kept > 0) resized.copyFrom(chunks_[index], kept);
    chunks_[index] = std::move(resized);
    slots_ = index * kChunkStrands + slots;
  }

  std::vector<Buffer<T>> chunks_;
  std::uint32_t slots_ = 0;
};

}  // namespace pelage
