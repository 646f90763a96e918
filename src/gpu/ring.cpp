#include "gpu/ring.h"

#include <cassert>
#include <cstring>

namespace pelage {

Ring::Ring(std::size_t largestPiece) : halfBytes_(largestPiece) {
  constexpr GLbitfield kAccess = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  const auto bytes = static_cast<GLsizeiptr>(2 * halfBytes_);
  GLuint id = 0;
  glCreateBuffers(1, &id);
  buffer_ = Handle(
      id, [](GLuint name) { glDeleteBuffers(1, &name); }, bytes);
  glNamedBufferStorage(id, bytes, nullptr, kAccess);
  checkAllocation(bytes);
  mapped_ = static_cast<std::byte*>(glMapNamedBufferRange(id, 0, bytes, kAccess));
}

Ring::~Ring() {
  for (GLsync fence : read_) glDeleteSync(fence);
}

GLintptr Ring::push(const void* data, std::size_t bytes) {
  constexpr std::size_t kAlignment = 256;  // the most that GL may ask of a uniform block
  assert(bytes <= halfBytes_);
  if (used_ + bytes > halfBytes_) {
    read_[half_] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    half_ = 1 - half_;
    used_ = 0;
    if (GLsync fence = std::exchange(read_[half_], nullptr)) {
      glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
      glDeleteSync(fence);
    }
  }
  const std::size_t offset = half_ * halfBytes_ + used_;
  std::memcpy(mapped_ + offset, data, bytes);
  used_ += (bytes + kAlignment - 1) / kAlignment * kAlignment;
  return static_cast<GLintptr>(offset);
}

}  // namespace pelage
