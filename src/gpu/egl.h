#pragma once

#include <memory>

#include "gpu/gl.h"

namespace pelage {

// Makes a context current with no display, on a GPU if there is one, for as long as the result is
// held.
std::shared_ptr<void> openEglContext(bool debug);

GlFunction eglFunction(const char* name);

}  // namespace pelage
