#pragma once

#include <functional>
#include <glm/glm.hpp>

struct GLFWwindow;

namespace pelage {

// The program's one GL context: 4.6 core, or else 4.5. It is current on the thread that made it,
// and must outlive every GL owner.
class Context {
 public:
  // Needs no display. With `debug`, takeGlErrors() collects what the driver reports.
  explicit Context(bool debug = false);
  // With a window, at first hidden.
  Context(glm::ivec2 windowSize, const char* title, bool debug = false);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  GLFWwindow* window() const { return window_; }

 private:
  void openWindow(glm::ivec2 size, const char* title, bool debug);

  GLFWwindow* window_ = nullptr;
  std::function<void()> close_;
};

}  // namespace pelage
