#pragma once

#include <cstddef>
#include <utility>

#include "gpu/device.h"
#include "gpu/gl.h"

namespace pelage {

// Move-only owner of one GL object, which it counts in gpuUsage().
class Handle {
 public:
  using Deleter = void (*)(GLuint);

  Handle() = default;
  Handle(GLuint id, Deleter deleter, std::size_t bytes = 0)
      : id_(id), deleter_(deleter), bytes_(static_cast<std::int64_t>(bytes)) {
    gpuUsage().objects += 1;
    gpuUsage().bytes += bytes_;
  }
  Handle(Handle&& other) noexcept { swap(other); }
  Handle& operator=(Handle&& other) noexcept {
    Handle(std::move(other)).swap(*this);
    return *this;
  }
  ~Handle() {
    if (id_ == 0) return;
    deleter_(id_);
    gpuUsage().objects -= 1;
    gpuUsage().bytes -= bytes_;
  }

  GLuint id() const { return id_; }

 private:
  void swap(Handle& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(deleter_, other.deleter_);
    std::swap(bytes_, other.bytes_);
  }

  GLuint id_ = 0;
  Deleter deleter_ = nullptr;
  std::int64_t bytes_ = 0;
};

}  // namespace pelage
