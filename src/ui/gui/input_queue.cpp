#include "ui/gui/input_queue.h"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <algorithm>

#if IMGUI_VERSION_NUM < 18700

namespace pelage {
namespace {

// GLFW names keys by their place on a US keyboard, but a shortcut goes by the letter on the key.
int keyByLetter(int key) {
  const bool printable = key > GLFW_KEY_SPACE && key <= GLFW_KEY_WORLD_2;
  const char* name = printable ? glfwGetKeyName(key, 0) : nullptr;
  return name != nullptr && *name >= 'a' && *name <= 'z' ? GLFW_KEY_A + (*name - 'a') : key;
}

}  // namespace

void InputQueue::push(GLFWwindow* window, const Event& event) {
  static_cast<InputQueue*>(glfwGetWindowUserPointer(window))->events_.push_back(event);
}

InputQueue::InputQueue(GLFWwindow* window) : window_(window) {
  using Kind = Event::Kind;
  glfwSetWindowUserPointer(window, this);
  glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
    push(from, {.kind = Kind::Move, .amount = {x, y}});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int /*mods*/) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
      push(from, {Kind::Button, button, action == GLFW_PRESS});
  });
  glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
    push(from, {.kind = Kind::Wheel, .amount = {x, y}});
  });
  glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int /*code*/, int action, int /*mods*/) {
    if (action != GLFW_REPEAT) push(from, {Kind::Key, keyByLetter(key), action == GLFW_PRESS});
  });
  glfwSetCharCallback(window, [](GLFWwindow* from, unsigned character) {
    push(from, {Kind::Character, static_cast<int>(character)});
  });
}

void InputQueue::deliver(const Event& event) {
  switch (event.kind) {
    case Event::Kind::Move:
      pointer_ = event.amount;
      path_.push_back(pointer_);
      break;
    case Event::Kind::Button:
      buttons_.at(event.code) = event.down;
      break;
    case Event::Kind::Wheel:
      ImGui_ImplGlfw_ScrollCallback(window_, event.amount.x, event.amount.y);
      break;
    case Event::Kind::Key:
      ImGui_ImplGlfw_KeyCallback(window_, event.code, 0, event.down ? GLFW_PRESS : GLFW_RELEASE, 0);
      break;
    case Event::Kind::Character:
      ImGui_ImplGlfw_CharCallback(window_, event.code);
      break;
  }
}

void InputQueue::feed() {
  // A press gets a frame to itself. So does a release of a button, which must follow the last move
  // of its drag. Typing is exempt, or text would arrive a letter a frame.
  ImGuiIO& io = ImGui::GetIO();
  const bool typing = io.WantTextInput && !io.KeyCtrl;
  path_.clear();
  for (bool first = true; !events_.empty(); first = false) {
    const Event event = events_.front();
    const bool key = event.kind == Event::Kind::Key;
    const bool textKey =
        event.code < GLFW_KEY_ESCAPE || event.code == GLFW_KEY_LEFT_SHIFT || !event.down;
    const bool alone = event.kind == Event::Kind::Button || (key && !(typing && textKey));
    if (alone && !first) break;
    events_.pop_front();
    deliver(event);
    if (alone) break;
  }
  io.MousePos = {pointer_.x, pointer_.y};
  std::ranges::copy(buttons_, io.MouseDown);
}

}  // namespace pelage

#endif
