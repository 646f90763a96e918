#pragma once

#include <cmath>
#include <optional>

#include "render/camera.h"

namespace pelage {

// Between the stage and points of the view, which are in view heights from its centre, with Y down.
struct Projection {
  Camera camera;
  glm::vec2 centre{0};  // of the camera's pane, in a split view

  glm::mat3 worldFromView() const { return glm::transpose(glm::mat3(camera.viewFromWorld())); }
  // Metres that a view height spans, one metre ahead.
  float spread() const { return 2 * std::tan(0.5f * glm::radians(camera.fov)); }
  float depthOf(glm::vec3 place) const {
    return glm::dot(camera.position - place, worldFromView()[2]);
  }

  // How far something `depth` metres ahead goes when its point in the view moves by `distance`.
  glm::vec3 shiftAt(glm::vec2 distance, float depth) const {
    return worldFromView() * glm::vec3(distance.x, -distance.y, 0) * (spread() * depth);
  }

  Ray rayAt(glm::vec2 point) const {
    const glm::vec2 slope = spread() * (point - centre);
    return {camera.position, glm::normalize(worldFromView() * glm::vec3(slope.x, -slope.y, -1))};
  }
  // None for what is behind the camera.
  std::optional<glm::vec2> pointOf(glm::vec3 place) const {
    const glm::vec3 seen = camera.viewFromWorld() * glm::vec4(place, 1);
    if (-seen.z < camera.nearPlane()) return {};
    return centre + glm::vec2(seen.x, -seen.y) / (-seen.z * spread());
  }
};

}  // namespace pelage
