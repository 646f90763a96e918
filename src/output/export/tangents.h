#pragma once

#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace pelage {

// glTF's tangents: along U, with the sign that makes the bitangent point up the image.
std::vector<glm::vec4> tangentsOf(std::span<const glm::vec3> positions,
                                  std::span<const glm::vec3> normals,
                                  std::span<const glm::vec2> uvs,
                                  std::span<const glm::uvec3> triangles);

}  // namespace pelage
