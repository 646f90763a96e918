#include "gpu/context.h"

#include <GLFW/glfw3.h>

#include "core/error.h"
#include "gpu/egl.h"
#include "gpu/gpu.h"

namespace pelage {
namespace {

const char* glfwReason() {
  const char* reason = nullptr;
  glfwGetError(&reason);
  return reason != nullptr ? reason : "no reason given";
}

void closeGlfw([[maybe_unused]] GLFWwindow* window) {
#ifdef _WIN32
  // Terminating would unload XInput, whose thread then crashes under Wine.
  glfwDestroyWindow(window);
#else
  glfwTerminate();
#endif
}

}  // namespace

Context::Context(Unchecked /*unchecked*/, bool debug) {
#ifdef __linux__
  native_ = openEglContext(debug);
  gpu_ = std::make_unique<Gpu>(eglFunction, debug);
#else
  openWindow({1, 1}, "Pelage", debug);
#endif
}

Context::Context(bool debug) : Context(Unchecked(), debug) {
  checkLimits(gpu_->device);
}

Context::Context(glm::ivec2 windowSize, const char* title, bool debug) {
  openWindow(windowSize, title, debug);
  checkLimits(gpu_->device);
}

Context::~Context() = default;

void Context::openWindow(glm::ivec2 size, const char* title, bool debug) {
#ifdef __APPLE__
  fail("macOS has no OpenGL compute shaders, which Pelage needs: use Linux or Windows");
#endif
  if (glfwInit() == GLFW_FALSE) {
    fail("cannot open a window ({}): without a display, use `pelage render`", glfwReason());
  }
  native_ = {nullptr, [this](void* /*none*/) { closeGlfw(window_); }};
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, debug ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  for (const int onReset : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
    for (int minor = 6; minor >= 5 && window_ == nullptr; --minor) {
      glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, onReset);
      glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
      window_ = glfwCreateWindow(size.x, size.y, title, nullptr, nullptr);
    }
  }
  if (window_ == nullptr) {
    fail("cannot open an OpenGL 4.5 window ({}): update the graphics driver", glfwReason());
  }
  glfwMakeContextCurrent(window_);
  gpu_ = std::make_unique<Gpu>(glfwGetProcAddress, debug);
}

}  // namespace pelage
