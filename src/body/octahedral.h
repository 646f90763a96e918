#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/packing.hpp>

namespace pelage {

// Directions in 32 bits, as in gpu/packing.glsl.

inline glm::vec2 foldOctahedron(glm::vec2 p) {
  const glm::vec2 side = glm::mix(glm::vec2(-1), glm::vec2(1), glm::greaterThanEqual(p, {0, 0}));
  return (1.f - glm::abs(glm::vec2(p.y, p.x))) * side;
}

inline std::uint32_t packDirection(glm::vec3 d) {
  const glm::vec2 p = glm::vec2(d) / glm::max(glm::dot(glm::abs(d), glm::vec3(1)), 1e-30f);
  return glm::packSnorm2x16(d.z >= 0 ? p : foldOctahedron(p));
}

inline glm::vec3 unpackDirection(std::uint32_t bits) {
  const glm::vec2 p = glm::unpackSnorm2x16(bits);
  const float z = 1 - std::abs(p.x) - std::abs(p.y);
  return glm::normalize(glm::vec3(z >= 0 ? p : foldOctahedron(p), z));
}

}  // namespace pelage
