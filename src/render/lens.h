#pragma once

#include <vector>

#include "render/camera.h"
#include "settings/render_settings.h"

namespace pelage {

// A thin lens. With no radius it is a pinhole, and everything is sharp.
struct Lens {
  float radius = 0;  // m, of the aperture
  float focus = 1;   // m ahead
  float fov = 35;    // vertical degrees

  // The radius in pixels of the circle of confusion of what is infinitely far. At a depth of d, the
  // radius is this times |1 - focus / d|.
  float farBlur(glm::ivec2 size) const;
  // How many exposures leave no gaps in the blur of anything beyond the depth `nearest`.
  int exposures(glm::ivec2 size, float nearest) const;

  // `point` is on the unit disc, with Y down. The camera moves there without turning...
  Camera moved(const Camera& camera, glm::vec2 point) const;
  // ...and its picture shifts by these pixels, which keeps the plane of focus where it was.
  glm::vec2 shift(glm::vec2 point, glm::ivec2 size) const { return point * farBlur(size); }
};

// As in Blender: the aperture is the focal length over the f-stop, on a sensor 24 mm high.
Lens lensOf(const CameraSettings& settings, const Camera& camera);

// `count` points that cover the unit disc evenly. So does any long run of them, so that
// motion blur sees the whole lens at each moment.
std::vector<glm::vec2> lensPoints(int count);

}  // namespace pelage
