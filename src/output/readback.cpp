#include "output/readback.h"

#include <utility>

#include "core/error.h"

namespace pelage {

Readback::Readback(std::size_t bytes) {
  constexpr GLbitfield kAccess = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  const auto size = static_cast<GLsizeiptr>(bytes);
  GLuint id = 0;
  glCreateBuffers(1, &id);
  buffer_ = Handle(
      id, [](GLuint name) { glDeleteBuffers(1, &name); }, bytes);
  glNamedBufferStorage(id, size, nullptr, kAccess | GL_CLIENT_STORAGE_BIT);
  checkAllocation(bytes);
  mapped_ = {static_cast<const char*>(glMapNamedBufferRange(id, 0, size, kAccess)), bytes};
  if (mapped_.data() == nullptr) throw std::bad_alloc();
}

Readback::~Readback() {
  glDeleteSync(fence_);
}

void Readback::start(const Texture& picture, GLenum type) {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
  glGetTextureImage(picture.id(), 0, GL_RGBA, type, static_cast<GLsizei>(mapped_.size()), nullptr);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glDeleteSync(std::exchange(fence_, glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)));
  glFlush();
}

std::span<const char> Readback::wait() {
  constexpr GLuint64 kSecond = 1'000'000'000;
  GLenum state = GL_TIMEOUT_EXPIRED;
  while (state == GL_TIMEOUT_EXPIRED) state = glClientWaitSync(fence_, 0, kSecond);
  if (state == GL_WAIT_FAILED) fail("The GPU stopped answering. Try a smaller size.");
  return mapped_;
}

}  // namespace pelage
