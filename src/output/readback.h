#pragma once

#include <cstddef>
#include <span>

#include "gpu/texture.h"

namespace pelage {

// Memory that the GPU copies a picture into while the CPU gets on with the next.
class Readback {
 public:
  explicit Readback(std::size_t bytes);
  ~Readback();
  Readback(const Readback&) = delete;
  Readback& operator=(const Readback&) = delete;

  // Asks for RGBA channels of `type`, and returns at once.
  void start(const Texture& picture, GLenum type);
  // Waits for that copy. Any thread may read the bytes, until the next start.
  std::span<const char> wait();

 private:
  Handle buffer_;
  std::span<const char> mapped_;
  GLsync fence_ = nullptr;
};

}  // namespace pelage
