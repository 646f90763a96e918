#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "gpu/device.h"
#include "gpu/profiler.h"
#include "gpu/program.h"
#include "gpu/ring.h"
#include "gpu/shared.h"
#include "gpu/texture.h"

namespace pelage {

// All that this layer keeps for one GL context. A Context owns it, and the layer's free functions
// work on the current one, as GL's own do. No other layer includes this header.
class Gpu {
  // First, so that it is current for as long as any other member lives.
  struct Currency {
    explicit Currency(Gpu* gpu);
    ~Currency();
    Currency(const Currency&) = delete;
    Currency& operator=(const Currency&) = delete;
    static inline Gpu* holder = nullptr;
  } currency_{this};

 public:
  // Of the GL context that is current. Throws if that is too old or too limited.
  Gpu(GlLoader load, bool debug);

  static Gpu& current();

  // Call once for each dispatch, and each run of draws.
  void countWork();
  // Sends the commands given so far to the GPU.
  void flush();
  // Frees all that is made on first use, so that what remains can be counted.
  void dropCaches();

  Device device;
  GpuUsage usage;
  std::vector<std::string> errors;
  bool lost = false;

  Programs programs;
  Programs compiling;  // see compileAhead()
  Profiler profiler;
  std::optional<Ring> uploadRing;
  struct UniformBinding {
    std::optional<Ring> ring;
    std::string bytes;  // that it holds now
  };
  std::array<UniformBinding, glsl::kUniformBindings> uniformBindings;
  Handle emptyVertexArray;
  Framebuffer emptyTarget;
  int overlaps = 0;

 private:
  void tryAtomics64();

  int unflushed_ = 0;
};

}  // namespace pelage
