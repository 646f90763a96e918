#include "gpu/ring.h"

#include <cassert>
#include <cstring>

namespace pelage {

Ring::Ring(std::size_t largestPiece)
    : halfBytes_(largestPiece), buffer_(2 * largestPiece, MappedBuffer::Direction::ToGpu) {}

GLintptr Ring::push(const void* data, std::size_t bytes) {
  assert(bytes <= halfBytes_);
  if (used_ + bytes > halfBytes_) {
    read_[half_].emplace();
    half_ = 1 - half_;
    used_ = 0;
    if (const std::optional<Fence>& read = read_[half_]) read->wait();
  }
  const std::size_t offset = half_ * halfBytes_ + used_;
  std::memcpy(&buffer_.bytes[offset], data, bytes);
  used_ += (bytes + kBlockAlignment - 1) / kBlockAlignment * kBlockAlignment;
  return static_cast<GLintptr>(offset);
}

}  // namespace pelage
