#pragma once

#include <utility>

#include "core/error.h"
#include "gpu/gl.h"

namespace pelage {

// The driver has reset the GPU, or the GPU has hung. All that it held is gone, and only a new
// Context can use it again.
class GpuLost : public Error {
 public:
  GpuLost();
};

// Once true, it stays true for the life of the Context.
bool gpuLost();
void throwIfGpuLost();

// Marks the commands given before it was made, and sends them to the GPU.
class Fence {
 public:
  Fence();
  ~Fence();
  Fence(Fence&& other) noexcept : sync_(std::exchange(other.sync_, nullptr)) {}
  Fence& operator=(Fence&& other) noexcept {
    std::swap(sync_, other.sync_);
    return *this;
  }

  // Until they have run. Throws GpuLost if they never will.
  void wait() const;

 private:
  GLsync sync_;
};

// Waits for every command given so far, as Fence does.
void waitForGpu();

}  // namespace pelage
