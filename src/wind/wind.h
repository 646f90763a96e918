#pragma once

#include <array>
#include <optional>

#include "settings/wind_settings.h"
#include "wind/phase.h"
#include "wind/puff.h"

namespace pelage {

// The clock of shaders/wind/field.glsl: it keeps how far the air has carried the gusts.
class Wind {
 public:
  // As if the wind had blown like this since time 0.
  void reset(const WindSettings& settings, double time);
  // A step of 0 seconds takes new settings and moves nothing.
  void step(const WindSettings& settings, double seconds);
  void setPuff(const std::optional<Puff>& puff) { puff_ = puff; }

  // Fills kWindBlock for the time `lagSeconds` before the last step.
  void bind(double lagSeconds) const;

  // Unit and level: where the wind blows to.
  glm::vec3 heading() const;
  // The least and the most that windSpeedAt can be, in m/s.
  glm::vec2 speedRange() const;
  const WindSettings& settings() const { return settings_; }

 private:
  WindSettings settings_;
  std::optional<Puff> puff_;
  std::array<Phase, 12> phases_;
};

}  // namespace pelage
