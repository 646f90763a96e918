#pragma once

#include <cmath>
#include <vector>

#include "groom/rest_surface.h"

namespace pelage {

// The size of a body and of its triangles, in the rest pose. What is not body has no area here.
struct SurfaceMetrics {
  explicit SurfaceMetrics(const RestSurface& surface);

  // Calls visit(point, area) for at least one point of a triangle, about `spacing` apart.
  template <class Visit>
  void sample(std::uint32_t triangle, float spacing, const Visit& visit) const {
    const float count = std::ceil(areas[triangle] / (spacing * spacing));
    for (int i = 0; i < static_cast<int>(count); ++i) {
      // The R2 sequence (Roberts 2018) from the centre, folded into the triangle.
      const glm::vec2 square(
          glm::fract(1 / 3.0 + glm::dvec2(0.7548776662, 0.5698402910) * (1.0 * i)));
      visit(SurfacePoint{triangle, square.x + square.y > 1 ? 1.f - square : square},
            areas[triangle] / count);
    }
  }

  std::vector<float> areas;
  double area = 0;
  Bounds bounds;
  // The root of the area: a size that no pose changes. For a wolf it is about the length.
  float span = 0;
};

}  // namespace pelage
