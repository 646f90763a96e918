#include "gpu/device.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include "core/error.h"
#include "core/platform.h"
#include "core/words.h"
#include "gpu/gl.h"
#include "gpu/sync.h"

namespace pelage {
namespace {

std::string glText(const GLubyte* text) {
  return reinterpret_cast<const char*>(text);
}

GLint64 limitOf(GLenum name) {
  GLint64 value = 0;
  glGetInteger64v(name, &value);
  return value;
}

int countOf(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

bool hasExtension(std::string_view name) {
  const int count = countOf(GL_NUM_EXTENSIONS);
  for (int i = 0; i < count; ++i) {
    if (reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i)) == name) return true;
  }
  return false;
}

// In bytes, or 0 if the driver does not say, as Intel's do not.
std::size_t reportedMemory() {
  constexpr GLenum kDedicatedNvx = 0x9047;  // GL_NVX_gpu_memory_info; all three are in KiB
  constexpr GLenum kTotalNvx = 0x9048;      // with what an integrated GPU may borrow
  constexpr GLenum kFreeAti = 0x87FB;       // GL_ATI_meminfo
  if (hasExtension("GL_NVX_gpu_memory_info")) {
    return static_cast<std::size_t>(std::max(countOf(kDedicatedNvx), countOf(kTotalNvx))) << 10U;
  }
  if (!hasExtension("GL_ATI_meminfo")) return 0;
  std::array<GLint, 4> pools{};  // its own memory, its largest block, and the same of borrowed
  glGetIntegerv(kFreeAti, pools.data());
  return static_cast<std::size_t>(std::max(pools[0], pools[2])) << 10U;
}

void findMemory(Device& d) {
  constexpr double kMostMib = 1 << 30;
  if (const char* given = std::getenv("PELAGE_GPU_MEMORY")) {
    const std::optional<double> mib = parseNumber(given);
    if (!mib || !(*mib >= 1 && *mib <= kMostMib)) {
      fail("PELAGE_GPU_MEMORY={}: give the GPU's memory in MiB, such as 2048", given);
    }
    d.memory = static_cast<std::size_t>(*mib) << 20U;
    d.memorySource = "PELAGE_GPU_MEMORY";
  } else if (d.software) {
    d.memory = systemMemory();
    d.memorySource = "the system's";
  } else if (const std::size_t reported = reportedMemory(); reported > 0) {
    d.memory = reported;
    d.memorySource = "reported by the driver";
  } else {
    d.memory = systemMemory() / 2;  // what Windows lends to an integrated GPU
    d.memorySource = "half the system's";
  }
}

}  // namespace

Device queryDevice() {
  Device d;
  d.vendor = glText(glGetString(GL_VENDOR));
  d.renderer = glText(glGetString(GL_RENDERER));
  d.version = glText(glGetString(GL_VERSION));
  d.software = d.renderer.find("llvmpipe") != std::string::npos;
  findMemory(d);
  d.maxStorageBlock = limitOf(GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
  d.storage = {.bindings = countOf(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS),
               .compute = countOf(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS),
               .vertex = countOf(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS),
               .fragment = countOf(GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS)};
  d.maxSamples =
      std::min(countOf(GL_MAX_COLOR_TEXTURE_SAMPLES), countOf(GL_MAX_DEPTH_TEXTURE_SAMPLES));
  d.maxTextureSize = countOf(GL_MAX_TEXTURE_SIZE);
  d.reportsResets = countOf(GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET;
  d.compilesAhead = !d.software && std::getenv("PELAGE_CORE_GL") == nullptr &&
                    hasExtension("GL_KHR_parallel_shader_compile");
  d.atomics64 =
      hasExtension("GL_NV_shader_atomic_int64") && hasExtension("GL_ARB_gpu_shader_int64");
  return d;
}

void checkLimits(const Device& offered) {
  const auto require = [&](int StorageLimits::*limit, const char* what) {
    if (offered.storage.*limit >= kStorageNeeded.*limit) return;
    fail("{} allows {} {}, and Pelage needs {}: update the graphics driver, or use another GPU",
         offered.renderer, offered.storage.*limit, what, kStorageNeeded.*limit);
  };
  require(&StorageLimits::bindings, "storage buffer bindings");
  require(&StorageLimits::compute, "storage blocks in a compute shader");
  require(&StorageLimits::vertex, "storage blocks in a vertex shader");
  require(&StorageLimits::fragment, "storage blocks in a fragment shader");
}

void checkAllocation(std::size_t bytes) {
  // An earlier error may stand before it. GL has eight kinds, and a lost context may never run dry.
  constexpr int kKindsOfError = 8;
  for (int i = 0; i < kKindsOfError; ++i) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return;
    throwIfGpuLost();
    if (error == GL_OUT_OF_MEMORY) {
      fail("the GPU has too little memory for {} MiB more: lower fur.count or the picture's size",
           bytes >> 20U);
    }
  }
}

}  // namespace pelage
