#pragma once

#include "core/bounds.h"
#include "render/camera.h"
#include "render/view.h"

namespace pelage {

// The pixels from `first` up to `end`.
struct PixelArea {
  glm::ivec2 first{0}, end{0};

  bool empty() const { return end.x <= first.x || end.y <= first.y; }
  void add(const PixelArea& other) {
    if (other.empty()) return;
    *this = empty() ? other : PixelArea{glm::min(first, other.first), glm::max(end, other.end)};
  }
};

// `jitter` shifts the picture by that many pixels.
glsl::View cameraView(const Camera& camera, glm::ivec2 size, glm::vec2 jitter, double time);

// The axes of the sun's view, as rows: right, down and away from the sun.
glm::mat3 sunFromWorld(glm::vec3 toSun);

// A square parallel view that holds `boundsInSun`. It moves in steps of 1/`steps` of its side, so
// that shadows on still things do not crawl.
glsl::View sunView(glm::vec3 toSun, const Bounds& boundsInSun, int side, int steps);

// False only if nothing within `bounds` can show.
bool mayShow(const glsl::View& view, const Bounds& bounds);

// As rows: right, down and ahead.
glm::mat3 viewAxes(const glsl::View& view);

// These two are for a camera's view. Pixels to a metre, where `bounds` come nearest to it.
float mostPixelsPerMetre(const glsl::View& view, const Bounds& bounds);
// Those that may show anything within `reach` of the convex hull of some boxes along viewAxes().
PixelArea pixelsCovered(const glsl::View& view, std::span<const Bounds> boxes, float reach);

}  // namespace pelage
