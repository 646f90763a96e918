#include "gpu/gpu.h"

#include <cassert>
#include <cstdlib>

#include "core/error.h"
#include "gpu/buffer.h"

namespace pelage {
namespace {

void keepError(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
               GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
  constexpr std::size_t kKept = 64;
  std::vector<std::string>& errors = Gpu::current().errors;
  const bool error = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
  if (error && errors.size() < kKept) errors.emplace_back(message);
}

}  // namespace

Gpu::Currency::Currency(Gpu* gpu) {
  assert(holder == nullptr && "one Context at a time");
  holder = gpu;
}

Gpu::Currency::~Currency() {
  holder = nullptr;
}

Gpu& Gpu::current() {
  assert(Currency::holder != nullptr && "no Context is open");
  return *Currency::holder;
}

Gpu::Gpu(GlLoader load, bool debug) {
  if (!loadGl(load)) fail("the graphics driver is older than OpenGL 4.5: update it");
  device = queryDevice();
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (device.compilesAhead) {
    using SetThreads = void(KHRONOS_APIENTRY*)(GLuint);
    reinterpret_cast<SetThreads>(load("glMaxShaderCompilerThreadsKHR"))(~0U);  // as many as suit it
  }
  if (device.atomics64) tryAtomics64();
  if (debug) {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(keepError, nullptr);
  }
}

// Drivers offer the extension with parts of it missing, so it must compile and add up.
void Gpu::tryAtomics64() {
  try {
    if (std::getenv("PELAGE_CORE_GL") != nullptr) fail("PELAGE_CORE_GL is set");
    Buffer<std::uint64_t> sum(1);
    sum.fill(0);
    sum.bind(0);
    useProgram("gpu/try_atomics64.comp");
    dispatchGroups({1, 1, 1});
    const std::uint64_t expected = std::uint64_t{glsl::kLineGroup} * 0x1'ffff'ffffU;
    if (sum.read().front() != expected) fail("its sums are wrong");
  } catch (const Error& error) {
    device.atomics64 = false;
    device.atomics64Fault = error.what();
  }
}

// Windows resets a GPU that spends 2 s on one submission. That is 40 ms of an H100's time on a GPU
// fifty times slower, and Pelage sizes its dispatches to take an H100 about 1 ms at most.
void Gpu::countWork() {
  constexpr int kWorkInASubmission = 16;
  if (++unflushed_ >= kWorkInASubmission) flush();
}

void Gpu::flush() {
  unflushed_ = 0;
  glFlush();
}

void Gpu::dropCaches() {
  programs.clear();
  compiling.clear();
  uploadRing.reset();
  uniformBindings = {};
  emptyVertexArray = {};
  emptyTarget = {};
}

const Device& device() {
  return Gpu::current().device;
}

GpuUsage& gpuUsage() {
  return Gpu::current().usage;
}

std::vector<std::string> takeGlErrors() {
  return std::exchange(Gpu::current().errors, {});
}

Profiler& profiler() {
  return Gpu::current().profiler;
}

}  // namespace pelage
