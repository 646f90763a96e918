#pragma once

#include <algorithm>
#include <glm/glm.hpp>
#include <span>

namespace pelage {

// Where to put the points that stand for a polyline, in its own links from its start. If there are
// enough, every one of its points is among them and the rest divide its longest links.
void placeSamples(std::span<const glm::vec3> polyline, std::span<float> along);

template <class T>
T linearAt(std::span<const T> values, float along) {
  const std::size_t link = std::min(static_cast<std::size_t>(along), values.size() - 2);
  return glm::mix(values[link], values[link + 1], along - static_cast<float>(link));
}

// On the centripetal Catmull-Rom spline through the points.
glm::vec3 splineAt(std::span<const glm::vec3> points, float along);

}  // namespace pelage
