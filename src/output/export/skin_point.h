#pragma once

#include "groom/rest_surface.h"

namespace pelage {

// A point of a mesh, as three vertices and its barycentric weights.
struct SkinPoint {
  glm::uvec3 corners{0};
  glm::vec3 weights{1, 0, 0};

  static SkinPoint ofVertex(std::uint32_t vertex) { return {glm::uvec3(vertex)}; }
  static SkinPoint ofRoot(const Model& model, const Root& root) {
    const glm::vec2 others = SurfacePoint::of(root).weights;
    return {model.triangles[root.triangle], {1 - others.x - others.y, others}};
  }

  template <class Value>
  Value interpolate(const std::vector<Value>& values) const {
    return weights.x * values[corners.x] + weights.y * values[corners.y] +
           weights.z * values[corners.z];
  }
  template <class Value>
  Value interpolate(const Model& model, Value Vertex::*field) const {
    const std::vector<Vertex>& v = model.vertices;
    return weights.x * v[corners.x].*field + weights.y * v[corners.y].*field +
           weights.z * v[corners.z].*field;
  }
};

}  // namespace pelage
