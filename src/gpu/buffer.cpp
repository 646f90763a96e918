// Buffers are bound to be changed: Magnum's list of driver workarounds reports that direct state
// access to them fails on Intel's Windows drivers and on some of NVIDIA's.
#include "gpu/buffer.h"

#include "core/error.h"
#include "gpu/sync.h"

namespace pelage {
namespace {

// Leaves it bound to GL_COPY_WRITE_BUFFER.
Handle allocate(std::size_t bytes, const void* data, GLbitfield flags) {
  GLuint id = 0;
  glGenBuffers(1, &id);
  Handle handle(
      id, [](GLuint name) { glDeleteBuffers(1, &name); }, bytes);
  constexpr std::size_t kLeast = 64;  // GL has no empty buffers
  glBindBuffer(GL_COPY_WRITE_BUFFER, id);
  glBufferStorage(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes == 0 ? kLeast : bytes),
                  bytes == 0 ? nullptr : data, flags);
  checkAllocation(bytes);
  return handle;
}

}  // namespace

Handle createBuffer(std::size_t bytes, const void* data) {
  if (bytes > device().maxStorageBlock) {
    fail("{} holds at most {} MiB in one buffer, and {} MiB are needed: use a smaller model",
         device().renderer, device().maxStorageBlock >> 20U, bytes >> 20U);
  }
  return allocate(bytes, data, 0);
}

MappedBuffer::MappedBuffer(std::size_t size, Direction direction) {
  const bool reads = direction == Direction::FromGpu;
  const GLbitfield access =
      (reads ? GL_MAP_READ_BIT : GL_MAP_WRITE_BIT) | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  handle = allocate(size, nullptr, access | (reads ? GL_CLIENT_STORAGE_BIT : 0));
  void* mapped = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(size), access);
  if (mapped == nullptr) {
    throwIfGpuLost();
    throw std::bad_alloc();
  }
  bytes = {static_cast<char*>(mapped), size};
}

void copyBuffer(GLuint from, std::size_t fromOffset, GLuint to, std::size_t toOffset,
                std::size_t bytes) {
  glBindBuffer(GL_COPY_READ_BUFFER, from);
  glBindBuffer(GL_COPY_WRITE_BUFFER, to);
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(fromOffset),
                      static_cast<GLintptr>(toOffset), static_cast<GLsizeiptr>(bytes));
}

void fillBuffer(GLuint buffer, std::uint32_t word) {
  glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
  glClearBufferData(GL_COPY_WRITE_BUFFER, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, &word);
}

void readBuffer(GLuint buffer, std::size_t offset, std::span<std::byte> bytes) {
  waitForGpu();
  glBindBuffer(GL_COPY_READ_BUFFER, buffer);
  glGetBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(offset),
                     static_cast<GLsizeiptr>(bytes.size()), bytes.data());
  throwIfGpuLost();
}

}  // namespace pelage
