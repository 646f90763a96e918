#include "render/lens.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace pelage {
namespace {

// In the unit of `height`.
float focalLength(float fov, float height) {
  return 0.5f * height / std::tan(0.5f * glm::radians(fov));
}

// How far the running sums of position and of squared radius stray from those of an even disc.
float drift(std::span<const glm::vec2> points, std::size_t stride) {
  glm::vec3 sum(0);
  float most = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::vec2 point = points[i * stride % points.size()];
    sum += glm::vec3(point, 2 * glm::dot(point, point) - 1);
    most = glm::max(most, glm::length(sum));
  }
  return most;
}

}  // namespace

float Lens::farBlur(glm::ivec2 size) const {
  return focalLength(fov, static_cast<float>(size.y)) * radius / focus;
}

int Lens::exposures(glm::ivec2 size, float nearest) const {
  constexpr float kPixelsAnExposure = 3;  // of the widest circle: copies closer than this merge
  constexpr float kFewest = 16;
  constexpr float kMost = 1024;  // bounds the time; it fills a circle 63 pixels across
  if (radius == 0) return 1;
  const float blur = farBlur(size) * glm::max(focus / nearest - 1, 1.f);
  const float needed = std::numbers::pi_v<float> * blur * blur / kPixelsAnExposure;
  return static_cast<int>(kFewest * std::ceil(glm::clamp(needed, kFewest, kMost) / kFewest));
}

Camera Lens::moved(const Camera& camera, glm::vec2 point) const {
  const glm::vec3 offset =
      glm::vec3(point.x, -point.y, 0) * radius * glm::mat3(camera.viewFromWorld());
  return {camera.position + offset, camera.target + offset, camera.fov};
}

Lens lensOf(const CameraSettings& settings, const Camera& camera) {
  constexpr float kSensorHeight = 0.024f;  // m
  const float focus = settings.focus.value_or(glm::distance(camera.position, camera.target));
  return {settings.fstop ? 0.5f * focalLength(camera.fov, kSensorHeight) / *settings.fstop : 0,
          glm::max(focus, camera.nearPlane()), camera.fov};
}

// A sunflower's spiral (Vogel, 1979), taken in the strides that keep its runs best balanced.
std::vector<glm::vec2> lensPoints(int count) {
  constexpr double kGoldenAngle = 2 * std::numbers::pi * (2 - std::numbers::phi);
  if (count == 1) return {glm::vec2(0)};
  std::vector<glm::vec2> spiral(count);
  for (int i = 0; i < count; ++i) {
    const double angle = kGoldenAngle * i;
    spiral[i] = std::sqrt((i + 0.5) / count) * glm::dvec2(std::cos(angle), std::sin(angle));
  }
  int best = 1;
  float least = drift(spiral, best);
  for (int stride = 2; stride < count / 2; ++stride) {
    if (std::gcd(stride, count) != 1) continue;
    if (const float found = drift(spiral, stride); found < least) {
      least = found;
      best = stride;
    }
  }
  std::vector<glm::vec2> points(count);
  for (int i = 0; i < count; ++i) points[i] = spiral[i * best % count];
  return points;
}

}  // namespace pelage
