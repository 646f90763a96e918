#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "gpu/buffer.h"
#include "gpu/sync.h"
#include "gpu/texture.h"

namespace pelage {

// Memory that the GPU copies a picture into while the CPU gets on with the next.
class Readback {
 public:
  explicit Readback(std::size_t bytes) : buffer_(bytes, MappedBuffer::Direction::FromGpu) {}

  // Asks for RGBA channels of `type`, and returns at once.
  void start(const Texture& picture, GLenum type);
  // Waits for that copy, or throws GpuLost. Any thread may read the bytes, until the next start.
  std::span<const char> wait();

 private:
  MappedBuffer buffer_;
  std::optional<Fence> copied_;
};

}  // namespace pelage
