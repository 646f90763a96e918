#include "gpu/context.h"

#include <GLFW/glfw3.h>

#include "core/error.h"
#include "gpu/commands.h"
#include "gpu/device.h"
#include "gpu/egl.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

const char* glfwReason() {
  const char* reason = nullptr;
  glfwGetError(&reason);
  return reason != nullptr ? reason : "no reason given";
}

}  // namespace

Context::Context(bool debug) {
#ifdef __linux__
  close_ = openEglContext(debug);
#else
  openWindow({1, 1}, "Pelage", debug);
#endif
}

Context::Context(glm::ivec2 windowSize, const char* title, bool debug) {
  openWindow(windowSize, title, debug);
}

void Context::openWindow(glm::ivec2 size, const char* title, bool debug) {
#ifdef __APPLE__
  fail("macOS has no OpenGL compute shaders, which Pelage needs: use Linux or Windows");
#endif
  if (glfwInit() == GLFW_FALSE) {
    fail("cannot open a window ({}): without a display, use `pelage render`", glfwReason());
  }
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, debug ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  for (int minor = 6; minor >= 5 && window_ == nullptr; --minor) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
    window_ = glfwCreateWindow(size.x, size.y, title, nullptr, nullptr);
  }
  if (window_ == nullptr) {
    fail("cannot open an OpenGL 4.5 window ({}): update the graphics driver", glfwReason());
  }
  glfwMakeContextCurrent(window_);
  openDevice(glfwGetProcAddress, debug);
  close_ = glfwTerminate;
}

Context::~Context() {
  releasePrograms();
  releaseCommandState();
  profiler() = {};
  close_();
}

}  // namespace pelage
