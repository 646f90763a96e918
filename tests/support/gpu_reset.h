#pragma once

#include <utility>

#include "gpu/gl.h"

namespace pelage {

// Has the driver report a reset, once, as real ones do. No software renderer can be made to reset.
// The next Context loads the driver's own function again.
inline void reportGpuReset() {
  static bool pending = false;
  pending = true;
  glad_glGetGraphicsResetStatus = []() -> GLenum {
    return std::exchange(pending, false) ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR;
  };
}

}  // namespace pelage
