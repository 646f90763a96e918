#pragma once

#include <cmath>
#include <vector>

#include "groom/fit/lattice.h"
#include "groom/rest_surface.h"

namespace pelage {

// What fur.fit measures of a body.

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

// Near the skin, w is how stout the body is: 1 on its trunk, and toward 0 on what is thin. xyz runs
// along a limb the way that `comb` leads, and is up to 1 long where there is clearly a limb.
// Empty for what has no inside, such as a sheet. `up` and `comb` are in the model's axes.
Lattice<glm::vec4> measureThickness(const RestSurface& surface, const SurfaceMetrics& metrics,
                                    glm::vec3 up, glm::vec3 comb);

// How far each place is from the small things that long fur would hide, such as eyes, a nose or
// claws: 0 on them, and 1 where they no longer matter. Empty if there are none.
Lattice<float> measureClearance(const RestSurface& surface, const SurfaceMetrics& metrics,
                                glm::vec3 up);

// For each vertex: how far joints named as a tail move it, and its height as a share of the body's.
// Empty unless the body was guessed.
std::vector<glm::vec2> findExtremities(const Model& model, std::span<const glm::vec3> positions,
                                       const Bounds& body, glm::vec3 up);

}  // namespace pelage
