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
  constexpr float kShare = 0.01f;  // of the way to the target, so that it suits any scale
  return glm::max(kShare * glm::distance(position, target), 1e-4f);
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

Camera frameBounds(const Bounds& bounds, glm::vec3 toCamera, float fov, glm::ivec2 size) {
  std::array<glm::vec3, 8> corners{};
  for (int i = 0; i < 8; ++i) corners[i] = bounds.corner(i);
  return framePoints(corners, glm::mat4(1), 0, toCamera, fov, size);
}

Camera framePoints(std::span<const glm::vec3> points, const glm::mat4& stageFromPoint, float margin,
                   glm::vec3 toCamera, float fov, glm::ivec2 size) {
  constexpr float kFill = 0.86f;  // of the picture's width or height
  const glm::mat3 viewFromWorld(Camera{toCamera, {}, fov}.viewFromWorld());
  const glm::mat4 viewFromPoint = glm::mat4(viewFromWorld) * stageFromPoint;
  Bounds seen;
  for (const glm::vec3& point : points) seen.add(viewFromPoint * glm::vec4(point, 1));
  float distance = 1e-3f;
  for (const glm::vec3& point : points) {
    const glm::vec3 offset = glm::vec3(viewFromPoint * glm::vec4(point, 1)) - seen.centre();
    const glm::vec2 ahead =
        (glm::abs(glm::vec2(offset)) + margin) / (kFill * halfExtent(fov, size));
    distance = glm::max(distance, offset.z + glm::max(ahead.x, ahead.y));
  }
  const glm::vec3 target = seen.centre() * viewFromWorld;
  return {target + distance * toCamera, target, fov};
}

glm::vec3 compassDirection(float degrees, float elevation) {
  const float turn = glm::radians(degrees);
  const float rise = glm::radians(elevation);
  return {std::cos(turn) * std::cos(rise), std::sin(rise), -std::sin(turn) * std::cos(rise)};
}

}  // namespace pelage
