#pragma once

#include <chrono>
#include <glm/glm.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pelage {

class Session;
struct Workspace;

struct WindowOptions {
  std::string input;
  std::vector<std::string> assignments;  // each "key=value"
  std::optional<glm::ivec2> size;
  std::string actionLog;  // a replay file to write, or empty
  bool debug = false;     // as Context's
};

// The window, with the program's GL context. Making it throws if there is no display or the input
// is bad; later failures are shown in it. After a GPU reset it opens again, with the same work.
class Window {
 public:
  explicit Window(const WindowOptions& options);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  // Takes input and draws once. False when the user has quit.
  bool frame();
  // Whether all input so far has had its effect.
  bool settled() const;
  Session& session();

 private:
  struct State;

  void reopen();

  WindowOptions options_;
  std::unique_ptr<State> state_;  // outlives the session, which holds things on the GPU
  std::unique_ptr<Session> session_;
  std::unique_ptr<Workspace> workspace_;
  std::vector<std::chrono::steady_clock::time_point> resets_;
};

// Until the user quits.
void runWindow(const WindowOptions& options);

}  // namespace pelage
