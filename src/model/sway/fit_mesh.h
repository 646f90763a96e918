#pragma once

#include <span>
#include <vector>

#include "model/analysis/shells.h"
#include "model/geometry.h"

namespace pelage {

// Some triangles that belong together.
struct MeshPiece {
  std::vector<std::uint32_t> triangles;
  Bounds bounds;
  float area = 0;
};

// A model in its rest pose, turned so that Y is up, for finding what of it sways.
struct FitMesh {
  FitMesh(const Model& source, UpAxis up);

  glm::mat3 corners(std::uint32_t triangle) const {
    const glm::uvec3 t = model.triangles[triangle];
    return {positions[t.x], positions[t.y], positions[t.z]};
  }
  glm::vec3 areaOf(std::uint32_t triangle) const {
    return areaVector(model.triangles[triangle], positions);
  }
  Bounds boundsOf(const TriangleMask& chosen) const;

  // The chosen triangles, grouped where they touch. Largest first.
  std::vector<MeshPiece> pieces(const TriangleMask& chosen) const;
  // The same, grouped only across edges where the surface runs on with no sharp crease.
  std::vector<MeshPiece> smoothPatches(const TriangleMask& chosen) const;

  const Model& model;
  glm::mat3 uprightFromModel;
  std::vector<glm::vec3> positions;
  std::vector<std::uint32_t> weld;
  TriangleMask body;
};

}  // namespace pelage
