#pragma once

#include "fur/strand_array.h"

namespace pelage {

// Roots on the GPU, in chunks as a StrandArray is. Where there are styles, they are the second half
// of each chunk, so that they cost kernels no further storage block.
class RootBuffer {
 public:
  // Makes room for `strands`, keeping those that are there.
  void reserve(std::uint32_t strands);
  // Frees the chunks that `strands` do not need.
  void trim(std::uint32_t strands);
  // New styles are blank. If it throws, nothing has changed.
  void setStyled(bool styled);

  // The values lie within one chunk.
  void write(std::uint32_t firstSlot, std::span<const Root> roots);
  void write(std::uint32_t firstSlot, std::span<const RootStyle> styles);

  bool styled() const { return styled_; }
  std::uint32_t slots() const { return slots_; }
  void bind(std::uint32_t chunk, unsigned binding) const { chunks_[chunk].bind(binding); }

 private:
  std::size_t slotsIn(std::size_t chunk) const;
  Buffer<Root> copyOf(std::size_t chunk, std::size_t slots, bool styled) const;

  std::vector<Buffer<Root>> chunks_;
  std::uint32_t slots_ = 0;
  bool styled_ = false;
};

}  // namespace pelage
