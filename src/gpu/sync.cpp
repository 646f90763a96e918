#include "gpu/sync.h"

#include "gpu/gpu.h"

namespace pelage {

GpuLost::GpuLost()
    : Error(
          "the GPU was reset, or stopped answering. If it happens again, lower fur.count or the "
          "picture's size, or update the graphics driver") {}

bool gpuLost() {
  Gpu& gpu = Gpu::current();
  // The driver reports a reset only until it has recovered.
  gpu.lost = gpu.lost || glGetGraphicsResetStatus() != GL_NO_ERROR;
  return gpu.lost;
}

void throwIfGpuLost() {
  if (gpuLost()) throw GpuLost();
}

Fence::Fence() : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {
  Gpu::current().flush();
}

Fence::~Fence() {
  if (sync_ != nullptr) glDeleteSync(sync_);
}

void Fence::wait() const {
  constexpr GLuint64 kSecond = 1'000'000'000;  // ns
  // For drivers that neither recover nor report. Software has no such limit: it is only slow.
  constexpr int kSecondsUntilHung = 120;
  for (int seconds = 1;; ++seconds) {
    const GLenum state = glClientWaitSync(sync_, 0, kSecond);
    const bool hung = seconds > kSecondsUntilHung && !device().software;
    if (state == GL_WAIT_FAILED || hung) Gpu::current().lost = true;
    throwIfGpuLost();  // after a reset, every fence claims to have passed
    if (state != GL_TIMEOUT_EXPIRED) return;
  }
}

void waitForGpu() {
  Fence().wait();
}

}  // namespace pelage
