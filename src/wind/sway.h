#pragma once

#include <array>

#include "core/bounds.h"
#include "wind/wind.h"

namespace pelage {

// Where a swaying object is. Object space is in metres, with Y up, before model.scale.
struct SwayPlace {
  glm::mat4 stageFromObject{1};
  Bounds rest{glm::vec3(0), glm::vec3(1)};   // in object space; gives the height mask its ends
  Bounds posed{glm::vec3(0), glm::vec3(1)};  // on stage, now, before the sway
  glm::vec3 modelOrigin{0};                  // in object space; where the object's phase is 0
  glm::mat4 objectFromModel{1};
  bool isCloth = false;  // object space is a cloth's own, with X from its hoist to its fly
  glm::vec4 swing{0};    // of that cloth round the origin: an axis on stage, and radians
};

// The clock and the uniforms of shaders/wind/sway.glsl, for one object.
class Sway {
 public:
  // As if it had swayed like this since time 0.
  void reset(const SwaySettings& settings, double time);
  // A step of 0 seconds takes new settings and moves nothing.
  void step(const SwaySettings& settings, double seconds);

  // Fills kSwayBlock and kWindBlock for the time `lagSeconds` before the last step.
  void bind(const Wind& wind, const SwayPlace& place, double lagSeconds) const;

  // On stage. Holds every vertex through all of the wave and the strongest gust.
  Bounds bounds(const Wind& wind, const SwayPlace& place) const;

 private:
  SwaySettings settings_;
  std::array<Phase, 4> waves_;
  std::array<Phase, 4> noise_;
};

}  // namespace pelage
