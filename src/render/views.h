#pragma once

#include "core/bounds.h"
#include "render/camera.h"
#include "render/view.h"

namespace pelage {

// `jitter` shifts the picture by that many pixels.
glsl::View cameraView(const Camera& camera, glm::ivec2 size, glm::vec2 jitter, double time);

// The axes of the sun's view, as rows: right, down and away from the sun.
glm::mat3 sunFromWorld(glm::vec3 toSun);

// A square parallel view that holds `boundsInSun`. It moves in steps of 1/`steps` of its side, so
// that shadows on still things do not crawl.
glsl::View sunView(glm::vec3 toSun, const Bounds& boundsInSun, int side, int steps);

// False only if nothing within `bounds` can show.
bool mayShow(const glsl::View& view, const Bounds& bounds);

}  // namespace pelage
