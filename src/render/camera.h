#pragma once

#include <glm/glm.hpp>
#include <span>

#include "core/bounds.h"

namespace pelage {

struct Ray {
  glm::vec3 origin{0};
  glm::vec3 direction{0, 0, -1};  // unit
};

struct Camera {
  glm::vec3 position{0, 0, 1};  // m
  glm::vec3 target{0};
  float fov = 35;  // vertical degrees

  // Right-handed, looking down -Z, with the world's +Y up unless that is the line of sight.
  glm::mat4 viewFromWorld() const;
  // Depth is reversed with no far plane, and Y points down the picture.
  glm::mat4 clipFromView(glm::ivec2 size) const;
  float nearPlane() const;

  // `pixel` counts from the top left corner of a picture of `size`.
  Ray rayThrough(glm::vec2 pixel, glm::ivec2 size) const;
};

// A camera that holds all of `bounds`, from the side that the unit vector `toCamera` points to.
Camera frameBounds(const Bounds& bounds, glm::vec3 toCamera, float fov, glm::ivec2 size);

// The same for some points, each of which `stageFromPoint` places and `margin` surrounds.
Camera framePoints(std::span<const glm::vec3> points, const glm::mat4& stageFromPoint, float margin,
                   glm::vec3 toCamera, float fov, glm::ivec2 size);

// The unit vector `degrees` about +Y from +X (270 is +Z), raised by `elevation` degrees.
glm::vec3 compassDirection(float degrees, float elevation = 0);

}  // namespace pelage
