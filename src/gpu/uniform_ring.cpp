#include "gpu/uniform_ring.h"

#include <cstring>

namespace pelage {
namespace {

constexpr std::size_t kHalfRing = std::size_t{128} << 10U;
constexpr std::size_t kBlockAlignment = 256;  // the most that GL may ask for

}  // namespace

UniformRing::UniformRing() {
  constexpr GLbitfield kAccess = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  GLuint id = 0;
  glCreateBuffers(1, &id);
  buffer_ = Handle(
      id, [](GLuint name) { glDeleteBuffers(1, &name); }, 2 * kHalfRing);
  glNamedBufferStorage(id, 2 * kHalfRing, nullptr, kAccess);
  checkAllocation(2 * kHalfRing);
  mapped_ = static_cast<std::byte*>(glMapNamedBufferRange(id, 0, 2 * kHalfRing, kAccess));
}

UniformRing::~UniformRing() {
  for (GLsync fence : read_) glDeleteSync(fence);
}

void UniformRing::bind(GLuint binding, const void* data, std::size_t bytes) {
  if (used_ + bytes > kHalfRing) {
    read_[half_] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    half_ = 1 - half_;
    used_ = 0;
    if (GLsync fence = std::exchange(read_[half_], nullptr)) {
      glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
      glDeleteSync(fence);
    }
  }
  const std::size_t offset = half_ * kHalfRing + used_;
  std::memcpy(mapped_ + offset, data, bytes);
  glBindBufferRange(GL_UNIFORM_BUFFER, binding, buffer_.id(), static_cast<GLintptr>(offset),
                    static_cast<GLsizeiptr>(bytes));
  used_ += (bytes + kBlockAlignment - 1) / kBlockAlignment * kBlockAlignment;
}

}  // namespace pelage
