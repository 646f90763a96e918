#pragma once

#include <string>
#include <vector>

#include "ui/editor/action.h"

namespace pelage {

class Editor;

// A line of a replay file: "1.25 orbit 0.1 0".
std::string replayLine(double time, const Action& action);

// The actions of a replay file, applied as their times come, from the first one's.
class Replay {
 public:
  Replay() = default;
  // Errors name the file and the line.
  explicit Replay(std::string path);

  // Applies what falls due in the next `seconds`. An `open` or `add-object` is waited for.
  void play(Editor& editor, double seconds);
  bool done() const { return next_ == entries_.size(); }
  double secondsLeft() const { return done() ? 0 : entries_.back().time - time_; }

 private:
  struct Entry {
    double time = 0;  // s
    int line = 0;
    Action action;
  };

  std::string path_;
  std::vector<Entry> entries_;
  std::size_t next_ = 0;
  double time_ = 0;
};

}  // namespace pelage
