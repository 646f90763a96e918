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
      Buffer<T> grown(glm::min(wanted - index * kChunkStrands, kChunkStrands));
      chunks_.resize(index + 1);
      if (chunks_[index].size() > 0) grown.copyFrom(chunks_[index], chunks_[index].size());
      slots_ = index * kChunkStrands + grown.size();
      chunks_[index] = std::move(grown);
    }
  }

  // Frees the chunks that `strands` do not need.
  void trim(std::uint32_t strands) {
    const std::uint32_t needed = (strands + kChunkStrands - 1) / kChunkStrands;
    if (needed >= chunks_.size()) return;
    chunks_.resize(needed);
    slots_ = needed * kChunkStrands;
  }

  // The values lie within one chunk.
  void write(std::uint32_t firstSlot, std::span<const T> values) {
    chunks_[firstSlot / kChunkStrands].write(values, firstSlot % kChunkStrands);
  }

  std::uint32_t slots() const { return slots_; }
  void bind(std::uint32_t chunk, unsigned binding) const { chunks_[chunk].bind(binding); }

 private:
  std::vector<Buffer<T>> chunks_;
  std::uint32_t slots_ = 0;
};

}  // namespace pelage
