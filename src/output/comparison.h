#pragma once

#include <memory>
#include <optional>

#include "stage/gpu_cost.h"
#include "stage/stage.h"

namespace pelage {

// Two versions of a stage's scene in one labelled picture, from one camera, as its record.*
// settings say. It follows the stage's edits and clock by itself: keep driving the stage, and draw
// this in its place. The stage must outlive it.
class Comparison {
 public:
  explicit Comparison(Stage& stage, float detail = 1);
  ~Comparison();
  Comparison(const Comparison&) = delete;
  Comparison& operator=(const Comparison&) = delete;

  // Catches up with the stage; drawing does so too. Throws if record.a, record.b or record.values
  // is invalid, and then stays as it was.
  void follow();

  // As Stage's. `size` is the whole picture's.
  const Texture& draw(glm::ivec2 size);
  void expose(glm::ivec2 size, glm::vec2 jitter, glm::vec2 onLens = {});
  int lensExposures(glm::ivec2 size);
  const Texture& develop();
  const Texture& radiance();
  void settleEdits();
  void setDetail(float share);
  void setPuff(const std::optional<Puff>& puff);

  // With record.layout=turns, A shows from `start` for `seconds`, then B for as long, and so on.
  void setTurns(double start, double seconds);

  // The part of a picture of `size` that the view under `pixel` fills: for picking.
  struct Pane {
    glm::ivec2 origin{0};
    glm::ivec2 size{0};
  };
  Pane paneAt(glm::vec2 pixel, glm::ivec2 size) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// As gpuCost, for a stage and its comparison together.
GpuCost comparisonCost(const Scene& scene, const SceneAssets& assets, glm::ivec2 size,
                       float detail = 1);

}  // namespace pelage
