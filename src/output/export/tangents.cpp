#include "output/export/tangents.h"

#include "core/vectors.h"
#include "groom/rest_surface.h"

namespace pelage {

std::vector<glm::vec4> tangentsOf(std::span<const glm::vec3> positions,
                                  std::span<const glm::vec3> normals,
                                  std::span<const glm::vec2> uvs,
                                  std::span<const glm::uvec3> triangles) {
  std::vector<glm::mat2x3> sums(positions.size(), glm::mat2x3(0));  // along U and along V
  for (const glm::uvec3 t : triangles) {
    const glm::mat2x3 edges(positions[t.y] - positions[t.x], positions[t.z] - positions[t.x]);
    const glm::vec2 a = uvs[t.y] - uvs[t.x];
    const glm::vec2 b = uvs[t.z] - uvs[t.x];
    const float sign = a.x * b.y < a.y * b.x ? -1 : 1;
    const glm::mat2x3 own(unitOr(edges * glm::vec2(b.y, -a.y) * sign, glm::vec3(0)),
                          unitOr(edges * glm::vec2(-b.x, a.x) * sign, glm::vec3(0)));
    for (int i = 0; i < 3; ++i) sums[t[i]] += own;
  }
  std::vector<glm::vec4> tangents(positions.size());
  for (std::size_t v = 0; v < tangents.size(); ++v) {
    const glm::vec3 normal = normals[v];
    const glm::vec3 along = glm::cross(glm::cross(normal, sums[v][0]), normal);
    const glm::vec3 tangent = unitOr(along, anyPerpendicular(normal));
    tangents[v] = {tangent, glm::dot(glm::cross(normal, tangent), sums[v][1]) > 0 ? -1 : 1};
  }
  return tangents;
}

}  // namespace pelage
