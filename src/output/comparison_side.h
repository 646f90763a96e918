#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "stage/stage.h"

namespace pelage {

// What one side of a comparison is to show.
struct SidePlan {
  Scene scene;
  bool changed = false;    // by assignments, so that it needs a stage of its own
  bool still = false;      // at time 0, with no sway and no wind
  bool ownCamera = false;  // the assignments name the camera
  std::string heading;
};

enum class SideName { A, B };

// Throws if record.a, record.b, record.values or the side's label is invalid.
SidePlan planSide(const Scene& scene, SideName name);

// As pathsNamedBy, for the scenes that record.a and record.b make.
std::vector<std::string> pathsNamedBySides(const Scene& scene);

// One side of a comparison: the leading stage itself, or another that is kept in step with it.
class ComparisonSide {
 public:
  explicit ComparisonSide(Stage& leader) : leader_(leader) {}

  void adopt(SidePlan plan);
  void followClock();
  void settleEdits();
  void setDetail(float share);
  void setPuff(const std::optional<Puff>& puff);

  // Each aims the leader's camera for a picture of `framed` pixels, and makes one of `size`.
  void draw(glm::ivec2 size, glm::ivec2 framed);
  void expose(glm::ivec2 size, glm::ivec2 framed, glm::vec2 jitter, glm::vec2 onLens);
  int lensExposures(glm::ivec2 framed);
  void develop() { picture_ = &stage().develop(); }

  const Texture& picture() const { return *picture_; }
  const Texture& radiance() { return stage().radiance(); }
  // The heading, and the values of record.values now.
  const Texture& label(float height, glm::ivec2 room);

 private:
  Stage& stage() { return own_ ? *own_ : leader_; }
  void aim(glm::ivec2 framed);

  Stage& leader_;
  std::unique_ptr<Stage> own_;
  SidePlan plan_;
  float detail_ = 1;
  const Texture* picture_ = nullptr;
  bool pictureCurrent_ = false;  // a still side is drawn again only when something has changed

  Texture label_;
  std::vector<std::string> labelLines_;
  glm::ivec2 labelRoom_{0};
};

}  // namespace pelage
