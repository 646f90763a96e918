#include "gpu/buffer.h"

#include "core/error.h"

namespace pelage {

Handle createBuffer(std::size_t bytes, const void* data) {
  if (bytes > device().maxStorageBlock) {
    fail("{} holds at most {} MiB in one buffer, and {} MiB are needed: use a smaller model",
         device().renderer, device().maxStorageBlock >> 20U, bytes >> 20U);
  }
  GLuint id = 0;
  glCreateBuffers(1, &id);
  Handle handle(
      id, [](GLuint name) { glDeleteBuffers(1, &name); }, bytes);
  constexpr std::size_t kLeast = 64;  // GL has no empty buffers
  glNamedBufferStorage(id, static_cast<GLsizeiptr>(bytes == 0 ? kLeast : bytes),
                       bytes == 0 ? nullptr : data, 0);
  checkAllocation(bytes);
  return handle;
}

}  // namespace pelage
