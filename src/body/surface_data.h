#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

namespace pelage {

// The posed and swayed vertices of a model, in the model's order.
struct SurfaceData {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
};

struct SurfaceHit {
  std::uint32_t triangle = 0;
  glm::vec3 weights{0};  // of its three corners
  glm::vec3 position{0};
};

}  // namespace pelage
