#include "render/camera.h"

#include <glm/gtc/matrix_transform.hpp>

namespace pelage {
namespace {

// Half the picture's width and height, one metre ahead.
glm::vec2 halfExtent(float fov, glm::ivec2 size) {
  const float tangent = std::tan(0.5f * glm::radians(fov));
  return tangent * glm::vec2(size) / static_cast<float>(size.y);
}

}  // namespace

glm::mat4 Camera::viewFromWorld() const {
  const glm::vec3 ahead = position == target ? glm::vec3(0, 0, -1) : target - position;
  const bool vertical = glm::length(glm::vec2(ahead.x, ahead.z)) < 1e-5f * std::abs(ahead.y);
  const glm::vec3 up = vertical ? glm::vec3(0, 0, glm::sign(ahead.y)) : glm::vec3(0, 1, 0);
  return glm::translate(glm::lookAt(glm::vec3(0), ahead, up), -position);
}

float Camera::nearPlane() const {
  return glm::max(0.01f * glm::distance(position, target), 1e-4f);
}

glm::mat4 Camera::clipFromView(glm::ivec2 size) const {
  const glm::vec2 half = halfExtent(fov, size);
  glm::mat4 matrix(0);
  matrix[0][0] = 1 / half.x;
  matrix[1][1] = -1 / half.y;
  matrix[2][3] = -1;
  matrix[3][2] = nearPlane();
  return matrix;
}

Ray Camera::rayThrough(glm::vec2 pixel, glm::ivec2 size) const {
  const glm::vec2 offset = (2.f * pixel / glm::vec2(size) - 1.f) * halfExtent(fov, size);
  const glm::mat3 worldFromView = glm::transpose(glm::mat3(viewFromWorld()));
  return {position, glm::normalize(worldFromView * glm::vec3(offset.x, -offset.y, -1))};
}

glm::vec3 Camera::project(glm::vec3 point, glm::ivec2 size) const {
  const glm::vec4 clip = clipFromView(size) * viewFromWorld() * glm::vec4(point, 1);
  return {(0.5f * glm::vec2(clip) / clip.w + 0.5f) * glm::vec2(size), clip.w};
}

Camera frameBounds(const Bounds& bounds, glm::vec3 toCamera, float fov, glm::ivec2 size) {
  constexpr float kFill = 0.92f;
  const glm::mat4 viewFromWorld =
      Camera{bounds.centre() + toCamera, bounds.centre(), fov}.viewFromWorld();
  float distance = 1e-3f;
  for (int i = 0; i < 8; ++i) {
    const glm::vec3 corner = glm::mat3(viewFromWorld) * (bounds.corner(i) - bounds.centre());
    const glm::vec2 ahead = glm::abs(glm::vec2(corner)) / (kFill * halfExtent(fov, size));
    distance = glm::max(distance, corner.z + glm::max(ahead.x, ahead.y));
  }
  return {bounds.centre() + distance * toCamera, bounds.centre(), fov};
}

glm::vec3 compassDirection(float degrees, float elevation) {
  const float turn = glm::radians(degrees);
  const float rise = glm::radians(elevation);
  return {std::cos(turn) * std::cos(rise), std::sin(rise), -std::sin(turn) * std::cos(rise)};
}

}  // namespace pelage
