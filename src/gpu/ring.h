#pragma once

#include <array>
#include <optional>

#include "gpu/buffer.h"
#include "gpu/sync.h"

namespace pelage {

// Mapped memory through which data goes to the GPU. Each piece takes a fresh place, so that writing
// it neither waits for earlier commands nor changes what they read.
class Ring {
 public:
  explicit Ring(std::size_t largestPiece);

  // Returns the piece's offset in the buffer. Commands may use it until the next is pushed.
  GLintptr push(const void* data, std::size_t bytes);
  GLuint id() const { return buffer_.handle.id(); }

 private:
  std::size_t halfBytes_;
  MappedBuffer buffer_;
  std::size_t half_ = 0;                      // being filled, while the GPU may read the other
  std::size_t used_ = 0;                      // bytes of it
  std::array<std::optional<Fence>, 2> read_;  // when the GPU has done with each half
};

}  // namespace pelage
