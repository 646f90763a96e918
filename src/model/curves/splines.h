#pragma once

#include <glm/glm.hpp>
#include <span>

namespace pelage {

// These replace the control points of a curve by as many points on it.

// `knots` are used if they suit it. Otherwise it is uniform, and clamped to its end points.
void evaluateBSpline(std::span<glm::vec3> points, std::size_t order, std::span<const float> knots);

// Cubic pieces that share their ends. Any other number of points is left as it is.
void evaluateBezier(std::span<glm::vec3> points);

}  // namespace pelage
