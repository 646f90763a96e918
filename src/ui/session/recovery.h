#pragma once

#include <future>
#include <optional>
#include <string>

#include "settings/scene.h"

namespace pelage {

class Editor;

// Unsaved work that a Pelage which is no longer running left behind.
struct LostWork {
  std::string copy;   // a scene file
  std::string input;  // what was being worked on
};
std::optional<LostWork> findLostWork();
void discardLostWork(const LostWork& work);

// Keeps a copy of unsaved work in the configuration folder. Only discard() and saving remove it,
// so it outlasts a crash.
class Recovery {
 public:
  Recovery();

  // Once a frame. Writes on another thread, and throws what that threw, once.
  void follow(const Editor& editor, double seconds);
  // Brings the copy up to date before it returns.
  void keepNow(const Editor& editor);
  // Removes `work` once it is open and this window has a copy of its own.
  void inherit(const LostWork& work, const Editor& editor);
  void discard();

 private:
  std::string path_;
  std::optional<Scene> copied_;
  std::future<void> writing_;
  double untilCheck_ = 0;  // s
  bool failed_ = false;
};

}  // namespace pelage
