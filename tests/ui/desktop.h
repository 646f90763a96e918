#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <memory>
#include <string>
#include <vector>

namespace pelage {

// Polls until `done`, for a minute at most.
bool eventually(const std::function<bool()>& done);

// A private Xvfb server, which DISPLAY names while this lives, and the little that a test needs of
// a window manager and a file manager. "The window" is the one called Pelage.
class Desktop {
 public:
  explicit Desktop(int scale = 1);
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  // Real input. Points are from the window's top left corner.
  static void xdotool(std::vector<std::string> words);
  void point(glm::vec2 at) const;

  // Empty without a window.
  std::string title() const;
  void resize(glm::ivec2 size) const;
  void setMinimised(bool minimised) const;
  // Offers a file as a file manager does; `frame` must run the window's loop.
  void drop(const std::string& path, const std::function<void()>& frame) const;
  // What the screen shows in the window, as 0xRRGGBB.
  unsigned colourAt(glm::ivec2 at) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pelage
