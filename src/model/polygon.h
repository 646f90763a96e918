#pragma once

#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace pelage {

// Replaces `triangles` with the n - 2 that fill a polygon of n corners, concave or not. They index
// `corners`, and wind as it does.
void triangulate(std::span<const glm::vec3> corners, std::vector<glm::uvec3>& triangles);

}  // namespace pelage
