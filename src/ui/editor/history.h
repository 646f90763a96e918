#pragma once

#include <deque>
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
  void undo() { travel(past_, future_); }
  void redo() { travel(future_, past_); }

 private:
  // A version, less the dabs that it shares with its neighbour nearer the present: a step costs
  // one stroke, however much has been painted.
  struct Step {
    Scene rest;
    std::vector<std::size_t> sharedDabs;  // one a layer, object after object
  };

  static Step stepTo(Scene version, const Scene& neighbour);
  void travel(std::deque<Step>& from, std::deque<Step>& to);

  Scene present_;
  std::deque<Step> past_, future_;
};

}  // namespace pelage
