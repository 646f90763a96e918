#pragma once

#include <glm/glm.hpp>
#include <memory>

struct GLFWwindow;

namespace pelage {

class Gpu;

// The program's one GL context: 4.6 core, or else 4.5. It is current on the thread that made it,
// and must outlive every GL owner. It owns the device, its programs and its upload rings.
class Context {
 public:
  // Needs no display. With `debug`, takeGlErrors() collects what the driver reports.
  explicit Context(bool debug = false);
  // With a window, at first hidden.
  Context(glm::ivec2 windowSize, const char* title, bool debug = false);
  // Needs no display, and opens even on a GPU that Pelage's shaders exceed: to describe it.
  struct Unchecked {};
  explicit Context(Unchecked, bool debug = false);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  GLFWwindow* window() const { return window_; }

 private:
  void openWindow(glm::ivec2 size, const char* title, bool debug);

  GLFWwindow* window_ = nullptr;
  std::shared_ptr<void> native_;  // EGL's or GLFW's context, closed after gpu_
  std::unique_ptr<Gpu> gpu_;
};

}  // namespace pelage
