#include "stage/placement.h"

#include <glm/gtc/matrix_transform.hpp>
#include <tuple>
#include <utility>

#include "model/geometry.h"

namespace pelage {

Placement::Placement(const Model& model, const ModelSettings& settings)
    : model_(model),
      settings_(settings),
      animator_(model, settings),
      extent_(measureExtent(model, settings)) {}

bool Placement::outdatedBy(const ModelSettings& settings) const {
  const auto playback = [](const ModelSettings& s) {
    return std::tie(s.clip, s.sequence, s.start, s.blend, s.rootMotion, s.up);
  };
  return playback(settings) != playback(settings_);
}

void Placement::reset(const ModelSettings& settings, double time) {
  clipTime_ = settings_.start;
  spun_ = bobbed_ = 0;
  step(settings, time);
  switched_ = false;
}

bool Placement::step(const ModelSettings& settings, double seconds) {
  const auto clips = [](const ModelSettings& s) {
    return std::tie(s.clip, s.sequence, s.rootMotion);
  };
  const bool switches = clips(settings) != clips(settings_);
  if (switches) extent_ = measureExtent(model_, settings);
  if (switches || settings.blend != settings_.blend) animator_ = Animator(model_, settings);
  switched_ = switched_ || switches;
  clipTime_ += double{settings.start} - settings_.start;
  settings_ = settings;
  const double before = clipTime_;
  clipTime_ += seconds * settings.speed;
  spun_ += seconds * settings.spin;
  bobbed_ += seconds * settings.bobRate;
  if (seconds > 0 && std::exchange(switched_, false)) return false;
  return !animator_.jumpsBetween(before, clipTime_);
}

bool Placement::moves() const {
  return changesShape() || settings_.spin != 0 || settings_.bob != 0;
}

float Placement::metresPerUnit() const {
  return settings_.size / glm::max(extent_->start.longestSide(), 1e-30f);
}

glm::mat4 Placement::objectFromModel() const {
  const float scale = metresPerUnit();
  glm::mat4 fitted(scale * uprightRotation(settings_.up));
  if (settings_.centre) {
    const Bounds box = extent_->start.transformed(fitted);
    fitted[3] = glm::vec4(-box.centre().x, -scale * extent_->floor, -box.centre().z, 1);
  }
  return fitted;
}

glm::mat4 Placement::stageFromObject(double lag) const {
  const glm::mat4 standing =
      placed(spun_ - lag * settings_.spin, bobbed_ - lag * settings_.bobRate);
  if (!settings_.centre || !extent_->footing.lifts()) return standing;
  const double share = glm::fract((clipTime_ - lag * settings_.speed) / period());
  return glm::translate(standing, {0, metresPerUnit() * extent_->footing.liftAt(share), 0});
}

glm::mat4 Placement::placed(double spunDegrees, double bobTurns) const {
  const auto bob = static_cast<float>(settings_.bob * std::sin(glm::two_pi<double>() * bobTurns));
  const auto spin = static_cast<float>(std::fmod(spunDegrees, 360.0));
  const glm::vec3 angles = glm::radians(settings_.rotation + glm::vec3(0, spin + vane_, 0));
  glm::mat4 matrix = glm::translate(glm::mat4(1), settings_.position + glm::vec3(0, bob, 0));
  matrix = glm::rotate(matrix, angles.y, {0, 1, 0});
  matrix = glm::rotate(matrix, angles.z, {0, 0, 1});
  matrix = glm::rotate(matrix, angles.x, {1, 0, 0});
  return glm::scale(matrix, settings_.scale);
}

}  // namespace pelage
