#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "model/model.h"
#include "settings/model_settings.h"

namespace pelage {

inline glm::vec3 upVector(UpAxis up) {
  return up == UpAxis::Y ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1);
}

// The rotation that takes the model's up axis to Y.
inline glm::mat3 uprightRotation(UpAxis up) {
  return up == UpAxis::Y ? glm::mat3(1) : glm::mat3(1, 0, 0, 0, 0, -1, 0, 1, 0);
}

inline bool encloses(const Bounds& outer, const Bounds& inner) {
  return glm::all(glm::lessThanEqual(outer.min, inner.min)) &&
         glm::all(glm::lessThanEqual(inner.max, outer.max));
}

inline Bounds triangleBounds(glm::uvec3 t, std::span<const glm::vec3> p) {
  return {glm::min(p[t.x], glm::min(p[t.y], p[t.z])), glm::max(p[t.x], glm::max(p[t.y], p[t.z]))};
}

// In radians. They weigh faces in a vertex normal, so that triangulation does not tilt it (Thürmer
// and Wüthrich 1998).
glm::vec3 cornerAngles(glm::uvec3 triangle, std::span<const glm::vec3> positions);

inline std::span<const glm::uvec3> trianglesOf(const Model& model, const Part& part) {
  return std::span(model.triangles).subspan(part.firstTriangle, part.triangleCount);
}

// Sets the part's entries in a list that has one for each triangle.
template <class T>
void fillPart(std::vector<T>& values, const Part& part, T value) {
  std::fill_n(values.begin() + part.firstTriangle, part.triangleCount, value);
}

constexpr std::uint64_t pairKey(std::uint32_t high, std::uint32_t low) {
  return (std::uint64_t{high} << 32U) | low;
}

// The same from either end.
constexpr std::uint64_t edgeKey(std::uint32_t a, std::uint32_t b) {
  return pairKey(std::min(a, b), std::max(a, b));
}

// The edge of a triangle from one corner to the next.
struct HalfEdge {
  std::uint64_t key;  // edgeKey() of its welded ends
  std::uint32_t triangle;
  std::uint8_t corner;
  bool rising;  // it runs from the lower of those to the higher

  HalfEdge(std::span<const glm::uvec3> triangles, std::span<const std::uint32_t> weld,
           std::uint32_t index, int from);

  glm::uvec2 vertices(std::span<const glm::uvec3> triangles) const {
    return {triangles[triangle][corner], triangles[triangle][(corner + 1) % 3]};
  }
};

// Those of the chosen triangles, by key, so that the faces round an edge are adjacent.
std::vector<HalfEdge> sortedHalfEdges(std::span<const glm::uvec3> triangles,
                                      std::span<const std::uint32_t> weld,
                                      const std::vector<bool>& chosen);

}  // namespace pelage
