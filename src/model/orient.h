#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace pelage {

// Winds the triangles of every closed shell anticlockwise from outside, whether the shell was
// inside out as a whole or in part. `weld` is weldByPosition(positions). Returns, for each
// triangle, whether it is part of a closed shell.
std::vector<bool> orientClosedShells(std::span<glm::uvec3> triangles,
                                     std::span<const glm::vec3> positions,
                                     std::span<const std::uint32_t> weld);

}  // namespace pelage
