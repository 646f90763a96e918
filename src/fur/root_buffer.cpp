#include "fur/root_buffer.h"

namespace pelage {

static_assert(sizeof(RootStyle) == sizeof(Root));

std::size_t RootBuffer::slotsIn(std::size_t chunk) const {
  return chunk < chunks_.size() ? chunks_[chunk].size() / (styled_ ? 2 : 1) : 0;
}

Buffer<Root> RootBuffer::copyOf(std::size_t chunk, std::size_t slots, bool styled) const {
  Buffer<Root> copy(slots * (styled ? 2 : 1));
  if (styled) copy.fill(0);
  const std::size_t bytes = slotsIn(chunk) * sizeof(Root);
  if (bytes == 0) return copy;
  copyBuffer(chunks_[chunk].id(), 0, copy.id(), 0, bytes);
  if (styled && styled_) {
    copyBuffer(chunks_[chunk].id(), bytes, copy.id(), slots * sizeof(Root), bytes);
  }
  return copy;
}

void RootBuffer::reserve(std::uint32_t strands) {
  const std::uint32_t wanted = slotsFor(strands);
  while (slots_ < wanted) {
    const std::uint32_t index = slots_ / kChunkStrands;
    const std::uint32_t slots = glm::min(wanted - index * kChunkStrands, kChunkStrands);
    Buffer<Root> grown = copyOf(index, slots, styled_);
    chunks_.resize(index + 1);
    chunks_[index] = std::move(grown);
    slots_ = index * kChunkStrands + slots;
  }
}

void RootBuffer::trim(std::uint32_t strands) {
  const std::uint32_t needed = (strands + kChunkStrands - 1) / kChunkStrands;
  if (needed >= chunks_.size()) return;
  chunks_.resize(needed);
  slots_ = needed * kChunkStrands;
}

void RootBuffer::setStyled(bool styled) {
  if (styled == styled_) return;
  std::vector<Buffer<Root>> copies;
  copies.reserve(chunks_.size());
  for (std::size_t i = 0; i < chunks_.size(); ++i) copies.push_back(copyOf(i, slotsIn(i), styled));
  chunks_ = std::move(copies);
  styled_ = styled;
}

void RootBuffer::write(std::uint32_t firstSlot, std::span<const Root> roots) {
  chunks_[firstSlot / kChunkStrands].write(roots, firstSlot % kChunkStrands);
}

void RootBuffer::write(std::uint32_t firstSlot, std::span<const RootStyle> styles) {
  assert(styled_);
  const std::size_t chunk = firstSlot / kChunkStrands;
  upload(chunks_[chunk].id(), (slotsIn(chunk) + firstSlot % kChunkStrands) * sizeof(Root),
         std::as_bytes(styles));
}

}  // namespace pelage
