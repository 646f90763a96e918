#pragma once

#include <deque>
#include <string>
#include <vector>

#include "settings/scene.h"

namespace pelage {

// Undo and redo over versions of a scene.
class History {
 public:
  explicit History(Scene scene) : present_(std::move(scene)) {}

  const Scene& present() const { return present_; }
  // Makes `scene` the present, as one step, unless it already is.
  void commit(const Scene& scene);

  bool canUndo() const { return !past_.empty(); }
  bool canRedo() const { return !future_.empty(); }
  // The names of the steps that undo would take back, and that redo would make, nearest first.
  std::vector<std::string> undoNames(std::size_t most) const { return namesOf(past_, most); }
  std::vector<std::string> redoNames(std::size_t most) const { return namesOf(future_, most); }
  void undo() { travel(past_, future_); }
  void redo() { travel(future_, past_); }

 private:
  // A version, less the dabs that it shares with its neighbour nearer the present: a step costs
  // one stroke, however much has been painted.
  struct Step {
    Scene rest;
    std::vector<std::size_t> sharedDabs;  // one a layer, object after object
    std::string name;                     // of the edit between the two
  };

  static Step stepTo(Scene version, const Scene& neighbour, std::string name);
  static std::vector<std::string> namesOf(const std::deque<Step>& steps, std::size_t most);
  void travel(std::deque<Step>& from, std::deque<Step>& to);

  Scene present_;
  std::deque<Step> past_, future_;
};

}  // namespace pelage
