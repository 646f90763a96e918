#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace pelage {

// For each point, the index of the first point at the same place, to about two millionths of the
// size of the whole.
std::vector<std::uint32_t> weldByPosition(std::span<const glm::vec3> points);

}  // namespace pelage
