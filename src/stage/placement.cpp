#include "stage/placement.h"

#include <glm/gtc/matrix_transform.hpp>
#include <tuple>

namespace pelage {

Placement::Placement(const Model& model, const ModelSettings& settings)
    : settings_(settings), animator_(model, settings) {
  constexpr std::size_t kOutlinePoints = 1024;
  const std::vector<glm::vec3> points = poseMesh(model, animator_.poseAt(settings.start)).positions;
  for (std::size_t i = 0; i < points.size(); i += points.size() / kOutlinePoints + 1) {
    outline_.push_back(points[i]);
  }
  for (int axis = 0; axis < 3; ++axis) {
    const auto ends = std::ranges::minmax(points, {}, [&](const glm::vec3& p) { return p[axis]; });
    outline_.insert(outline_.end(), {ends.min, ends.max});
  }
  for (const glm::vec3& point : outline_) startInModel_.add(point);
}

bool Placement::outdatedBy(const ModelSettings& settings) const {
  const auto playback = [](const ModelSettings& s) {
    return std::tie(s.clip, s.sequence, s.start, s.blend, s.rootMotion);
  };
  return playback(settings) != playback(settings_);
}

void Placement::reset(const ModelSettings& settings, double time) {
  clipTime_ = settings.start;
  spun_ = bobbed_ = 0;
  step(settings, time);
}

bool Placement::step(const ModelSettings& settings, double seconds) {
  settings_ = settings;
  const double before = clipTime_;
  clipTime_ += seconds * settings.speed;
  spun_ += seconds * settings.spin;
  bobbed_ += seconds * settings.bobRate;
  return !animator_.jumpsBetween(before, clipTime_);
}

bool Placement::moves() const {
  return changesShape() || settings_.spin != 0 || settings_.bob != 0;
}

glm::mat4 Placement::objectFromModel() const {
  const float scale = settings_.size / glm::max(startInModel_.longestSide(), 1e-30f);
  glm::mat4 fitted(glm::mat3{scale});
  if (settings_.up == UpAxis::Z)
    fitted = glm::mat4(glm::mat3(scale, 0, 0, 0, 0, -scale, 0, scale, 0));
  if (settings_.centre) {
    const Bounds box = startInModel_.transformed(fitted);
    fitted[3] = glm::vec4(-box.centre().x, -box.min.y, -box.centre().z, 1);
  }
  return fitted;
}

glm::mat4 Placement::stageFromObject(double lag) const {
  return placed(spun_ - lag * settings_.spin, bobbed_ - lag * settings_.bobRate);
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
