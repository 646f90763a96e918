#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace pelage {

// The indices of the points, in order along a Hilbert curve through their box, so that any run of
// them is compact.
std::vector<std::uint32_t> hilbertOrder(std::span<const glm::vec3> points);

}  // namespace pelage
