#pragma once

#include <optional>

#include "fur/solver.h"
#include "grass/meadow.h"
#include "stage/scene_colliders.h"

namespace pelage {

// Everything in a scene that moves, at its last step. It knows nothing of drawing,
// but for how many strands its camera needs.
// Each call ends the moment being shown, so call interpolate() before anything reads it.
class World {
 public:
  explicit World(double stepSeconds) { context_.stepSeconds = stepSeconds; }

  // Takes a version of the scene, and settles any new strands. If it throws, nothing has changed.
  void edit(const Scene& scene, SceneAssets assets, float detail, double time);
  // Puts the fur that edits have disturbed since the last step at rest.
  void settleEdits();
  void relaxHair();
  // Sets every clock as playing until `time` would, and puts all fur at rest there.
  void seek(double time);
  // The step that ends at `time`.
  void step(double time);
  // Poses everything as it was at `time`, which is `lagSeconds` before the last step.
  void interpolate(double time, double lagSeconds);

  // As Stage's. It takes effect at the next edit or step.
  void setPictureSize(glm::ivec2 size) { pictureSize_ = size; }
  glm::ivec2 pictureSize() const { return pictureSize_; }
  void setPuff(const std::optional<Puff>& puff) { context_.wind.setPuff(puff); }

  const Scene& scene() const { return scene_; }
  const SceneAssets& assets() const { return assets_; }
  const Settings& settings() const { return settings_; }  // with keyframes applied
  const StepContext& context() const { return context_; }
  std::span<const Actor> actors() const { return actors_; }
  const Actor& subject() const { return actors_[kSubject]; }
  const SceneColliders& colliders() const { return colliders_; }
  const Meadow* meadow() const { return meadow_ ? &*meadow_ : nullptr; }

 private:
  void applyPaint();
  void trimRoots();
  void keyframe(double time);
  void advanceMeadow(double time, double seconds);
  void wakeFur(double time, bool stepped = false);
  void deform(std::span<Actor* const> actors);
  void deformAndCollide();
  std::vector<SolverJob> solverJobs() const;
  void settlePending();

  Scene scene_;
  SceneAssets assets_;
  Settings settings_;
  StepContext context_;
  glm::ivec2 pictureSize_{0};
  GpuAssets gpu_;
  std::vector<Actor> actors_;
  std::vector<bool> disturbed_;  // each actor's fur, by edits since the last step
  SceneColliders colliders_;
  std::optional<Meadow> meadow_;
};

}  // namespace pelage
