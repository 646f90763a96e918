#include "render/views.h"

#include <glm/gtc/matrix_transform.hpp>

namespace pelage {

glsl::View cameraView(const Camera& camera, glm::ivec2 size, glm::vec2 jitter, double time) {
  const glm::mat4 viewFromWorld = camera.viewFromWorld();
  const glm::mat4 clipFromView = camera.clipFromView(size);
  const glm::mat3 axes = glm::transpose(glm::mat3(viewFromWorld));
  const glm::vec2 pixels(size);
  const glm::mat4 shift = glm::translate(glm::mat4(1), glm::vec3(2.f * jitter / pixels, 0));
  return {.clipFromWorld = shift * clipFromView * viewFromWorld,
          .eye = camera.position,
          .focal = 0.5f * pixels.x * clipFromView[0][0],
          .right = axes[0],
          .nearPlane = camera.nearPlane(),
          .down = -axes[1],
          .range = 0,
          .ahead = -axes[2],
          .time = static_cast<float>(time),
          .size = pixels,
          .centre = 0.5f * pixels + jitter};
}

glm::mat3 sunFromWorld(glm::vec3 toSun) {
  const glm::mat3 axes = glm::transpose(glm::mat3(Camera{toSun, {}}.viewFromWorld()));
  return glm::transpose(glm::mat3(axes[0], -axes[1], -axes[2]));
}

glsl::View sunView(glm::vec3 toSun, const Bounds& boundsInSun, int side, int steps) {
  // The width and the centre are quantised, so that shadow edges do not shimmer as the bounds move.
  constexpr float kSizesAnOctave = 8;
  constexpr float kSpareSteps = 8;       // room for the centre's rounding and for filtering
  constexpr float kDepthMargin = 0.02f;  // of the width, before and behind
  const glm::vec3 extent = glm::max(boundsInSun.size(), 1e-4f);
  const float needed = glm::max(extent.x, extent.y) * (1 + kSpareSteps / static_cast<float>(steps));
  const float width = std::exp2(std::ceil(kSizesAnOctave * std::log2(needed)) / kSizesAnOctave);
  const float step = width / static_cast<float>(steps);
  const float margin = kDepthMargin * width;
  const glm::vec3 eye(glm::round(glm::vec2(boundsInSun.centre()) / step) * step,
                      boundsInSun.min.z - margin);
  const float range = extent.z + 2 * margin;

  const glm::mat3 rotation = sunFromWorld(toSun);
  const glm::mat3 axes = glm::transpose(rotation);
  const glm::mat4 clipFromSun = glm::scale(glm::translate(glm::mat4(1), glm::vec3(0, 0, 1)),
                                           glm::vec3(2 / width, 2 / width, -1 / range));
  const glm::vec2 pixels(static_cast<float>(side));
  return {.clipFromWorld = glm::translate(clipFromSun, -eye) * glm::mat4(rotation),
          .eye = axes * eye,
          .focal = pixels.x / width,
          .right = axes[0],
          .nearPlane = 0,
          .down = axes[1],
          .range = range,
          .ahead = axes[2],
          .time = 0,
          .size = pixels,
          .centre = 0.5f * pixels};
}

bool mayShow(const glsl::View& view, const Bounds& bounds) {
  // Hidden if all corners lie outside one side of the frustum.
  glm::bvec4 outside(true);
  for (int i = 0; i < 8; ++i) {
    const glm::vec4 clip = view.clipFromWorld * glm::vec4(bounds.corner(i), 1);
    outside =
        outside && glm::greaterThan(glm::vec4(clip.x, clip.y, -clip.x, -clip.y), glm::vec4(clip.w));
  }
  return !glm::any(outside);
}

float mostPixelsPerMetre(const glsl::View& view, const Bounds& bounds) {
  const float nearest = glm::distance(view.eye, glm::clamp(view.eye, bounds.min, bounds.max));
  return view.focal / glm::max(nearest, view.nearPlane);
}

glm::mat3 viewAxes(const glsl::View& view) {
  return glm::transpose(glm::mat3(view.right, view.down, view.ahead));
}

PixelArea pixelsCovered(const glsl::View& view, std::span<const Bounds> boxes, float reach) {
  constexpr float kMargin = 4;  // pixels, for shifted exposures and for what is widened to show
  const glm::vec3 eye = viewAxes(view) * view.eye;
  Bounds whole, pixels;
  const auto project = [&](const Bounds& box) {
    const Bounds ahead = Bounds{box.min - eye, box.max - eye}.grown(reach);
    for (const float depth : {ahead.min.z, ahead.max.z}) {
      const float scale = view.focal / glm::max(depth, view.nearPlane);
      for (const glm::vec2 corner : {ahead.min, ahead.max})
        pixels.add(glm::vec3(view.centre + corner * scale, 0));
    }
  };
  for (const Bounds& box : boxes) {
    if (box.empty()) continue;
    whole.add(box);
    project(box);
  }
  if (whole.empty() || whole.max.z + reach - eye.z < view.nearPlane) return {};
  // The hull may cross the near plane between two boxes.
  if (whole.min.z - reach - eye.z < view.nearPlane) project(whole);
  return {glm::clamp(glm::vec2(pixels.min) - kMargin, {0, 0}, view.size),
          glm::clamp(glm::vec2(pixels.max) + kMargin, {0, 0}, view.size)};
}

}  // namespace pelage
