#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "gpu/commands.h"
#include "gpu/handle.h"

namespace pelage {

inline constexpr std::size_t kBlockAlignment = 256;  // bytes: the most that GL may ask

// Storage of `bytes`, filled from `data` if that is not null.
Handle createBuffer(std::size_t bytes, const void* data);
void copyBuffer(GLuint from, std::size_t fromOffset, GLuint to, std::size_t toOffset,
                std::size_t bytes);
void fillBuffer(GLuint buffer, std::uint32_t word);
void readBuffer(GLuint buffer, std::size_t offset, std::span<std::byte> bytes);

// Storage that stays mapped, for data that goes one way.
struct MappedBuffer {
  enum class Direction { ToGpu, FromGpu };
  MappedBuffer(std::size_t size, Direction direction);

  Handle handle;
  std::span<char> bytes;
};

// An array on the GPU, of fixed length.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t count)
      : handle_(createBuffer(count * sizeof(T), nullptr)), count_(count) {}
  explicit Buffer(std::span<const T> items)
      : handle_(createBuffer(items.size_bytes(), items.data())), count_(items.size()) {}

  GLuint id() const { return handle_.id(); }
  std::size_t size() const { return count_; }

  // Makes room for `count` items. The contents are lost if it grows.
  void reserve(std::size_t count) {
    if (count <= count_) return;
    *this = {};
    *this = Buffer(count);
  }

  void write(std::span<const T> items, std::size_t first = 0) {
    assert(first + items.size() <= count_);
    upload(id(), first * sizeof(T), std::as_bytes(items));
  }
  // Sets every 32-bit word.
  void fill(std::uint32_t word) { fillBuffer(id(), word); }
  // Waits for the GPU, or throws GpuLost.
  void readInto(std::span<T> items, std::size_t first = 0) const {
    assert(first + items.size() <= count_);
    readBuffer(id(), first * sizeof(T), std::as_writable_bytes(items));
  }
  std::vector<T> read() const {
    std::vector<T> items(count_);
    readInto(items);
    return items;
  }

  // As a shader storage block.
  void bind(GLuint binding) const { glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, id()); }
  // The same for one item, which must start at a multiple of kBlockAlignment.
  void bindItem(GLuint binding, std::size_t index) const {
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding, id(),
                      static_cast<GLintptr>(index * sizeof(T)), sizeof(T));
  }

 private:
  Handle handle_;
  std::size_t count_ = 0;
};

}  // namespace pelage
