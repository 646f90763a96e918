#pragma once

#include <imgui.h>

#include <glm/glm.hpp>
#include <vector>

#include "gpu/texture.h"
#include "ui/gui/input_queue.h"

namespace pelage {

// Dear ImGui on a window, with Pelage's font and theme at the monitor's scale. All that differs
// between its versions is here.
class Gui {
 public:
  explicit Gui(GLFWwindow* window);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  void beginFrame();
  // Draws into the window's back buffer.
  void endFrame();
  // Whether input has arrived that no frame has seen yet.
  bool inputWaiting() const;

 private:
  void followMonitorScale();

  GLFWwindow* window_;
  glm::vec2 scales_{0};  // the monitor's, and framebuffer pixels a window unit
#if IMGUI_VERSION_NUM < 18700
  InputQueue input_{window_};
#endif
};

// `key` is a GLFW_KEY_*: a letter, a digit, F1 to F12, or one of the few others that Pelage uses.
bool keyPressed(int key, bool repeat = false);
// The same, with no modifier held and no text being typed.
bool plainKeyPressed(int key);

// Each place that the pointer has moved to since the last frame, in order, however slow that was.
std::vector<glm::vec2> pointerPath();

ImTextureID textureId(const Texture& texture);

}  // namespace pelage
