#pragma once

#include <array>

#include "gpu/handle.h"

namespace pelage {

// The uniform blocks of one binding. Each is written straight into mapped memory, at a fresh place,
// so that no copy has to wait between two passes.
class UniformRing {
 public:
  UniformRing();
  ~UniformRing();
  UniformRing(const UniformRing&) = delete;
  UniformRing& operator=(const UniformRing&) = delete;

  void bind(GLuint binding, const void* data, std::size_t bytes);

 private:
  Handle buffer_;
  std::byte* mapped_ = nullptr;
  std::size_t half_ = 0;          // being filled, while the GPU may read the other
  std::size_t used_ = 0;          // bytes of it
  std::array<GLsync, 2> read_{};  // when the GPU has done with each half
};

}  // namespace pelage
