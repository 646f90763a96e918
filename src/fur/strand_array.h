#pragma once

#include <vector>

#include "gpu/buffer.h"
#include "groom/root.h"
#include "strands/blocks.h"

namespace pelage {

// Strands are stored, simulated and drawn in chunks of this many, which each fill one batch.
inline constexpr std::uint32_t kChunkStrands = glsl::kBatchSlots;

// Values for each strand, on the GPU, in the slots of groom/root.h. A chunk holds one plane of them
// or several in turn, so that a further plane costs kernels no further storage block.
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

  // Frees the chunks that `strands` do not need.
  void trim(std::uint32_t strands) {
    const std::uint32_t needed = (strands + kChunkStrands - 1) / kChunkStrands;
    if (needed >= chunks_.size()) return;
    chunks_.resize(needed);
    slots_ = needed * kChunkStrands;
  }

  // The same, and most of the first chunk too if they need little of it.
  void shrink(std::uint32_t strands) {
    constexpr std::uint32_t kExcess = 2;
    trim(strands);
    if (chunks_.size() == 1 && slots_ > kExcess * slotsFor(strands))
      resizeLast(0, slotsFor(strands));
  }

  // New planes are zero. If it throws, nothing has changed.
  void setPlanes(std::size_t planes) {
    if (planes == planes_) return;
    std::vector<Buffer<T>> copies(chunks_.size());
    for (std::size_t i = 0; i < chunks_.size(); ++i) copies[i] = copyOf(i, slotsIn(i), planes);
    chunks_ = std::move(copies);
    planes_ = planes;
  }

  // The values lie within one chunk.
  template <class Value>
  void write(std::uint32_t firstSlot, std::span<const Value> values, std::size_t plane = 0) {
    static_assert(sizeof(Value) == sizeof(T));
    assert(plane < planes_);
    const std::size_t chunk = firstSlot / kChunkStrands;
    upload(chunks_[chunk].id(), (plane * slotsIn(chunk) + firstSlot % kChunkStrands) * sizeof(T),
           std::as_bytes(values));
  }

  std::size_t planes() const { return planes_; }
  std::uint32_t slots() const { return slots_; }
  void bind(std::uint32_t chunk, unsigned binding) const { chunks_[chunk].bind(binding); }

 private:
  std::size_t slotsIn(std::size_t chunk) const {
    return chunk < chunks_.size() ? chunks_[chunk].size() / planes_ : 0;
  }

  Buffer<T> copyOf(std::size_t chunk, std::size_t slots, std::size_t planes) const {
    Buffer<T> copy(slots * planes);
    if (planes > planes_) copy.fill(0);
    const std::size_t kept = std::min(slotsIn(chunk), slots);
    for (std::size_t plane = 0; plane < std::min(planes, planes_) && kept > 0; ++plane) {
      copyBuffer(chunks_[chunk].id(), plane * slotsIn(chunk) * sizeof(T), copy.id(),
                 plane * slots * sizeof(T), kept * sizeof(T));
    }
    return copy;
  }

  void resizeLast(std::uint32_t index, std::uint32_t slots) {
    Buffer<T> resized = copyOf(index, slots, planes_);
    chunks_.resize(index + 1);
    chunks_[index] = std::move(resized);
    slots_ = index * kChunkStrands + slots;
  }

  std::vector<Buffer<T>> chunks_;
  std::uint32_t slots_ = 0;
  std::size_t planes_ = 1;
};

}  // namespace pelage
