#pragma once

#include <array>
#include <deque>
#include <glm/glm.hpp>
#include <limits>
#include <vector>

struct GLFWwindow;

namespace pelage {

// Dear ImGui before 1.87 samples keys and buttons once a frame, so slow frames lose presses and put
// clicks in the wrong place. This hands them over in order instead, as later versions do.
class InputQueue {
 public:
  // Takes the window's input callbacks and its user pointer.
  explicit InputQueue(GLFWwindow* window);

  // Call after the back end's NewFrame.
  void feed();
  bool empty() const { return events_.empty(); }
  // Each place that the pointer moved to in the last feed.
  const std::vector<glm::vec2>& path() const { return path_; }

 private:
  struct Event {
    enum class Kind { Move, Button, Wheel, Key, Character };
    Kind kind = Kind::Move;
    int code = 0;
    bool down = false;
    glm::vec2 amount{0};
  };

  static void push(GLFWwindow* window, const Event& event);
  void deliver(const Event& event);

  GLFWwindow* window_;
  std::deque<Event> events_;
  glm::vec2 pointer_{std::numeric_limits<float>::lowest()};
  std::vector<glm::vec2> path_;
  std::array<bool, 3> buttons_{};
};

}  // namespace pelage
