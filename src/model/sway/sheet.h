#pragma once

#include "model/sway/fit_mesh.h"

namespace pelage {

// The plane that some triangles lie nearest to.
struct SheetPlane {
  SheetPlane(const FitMesh& mesh, const MeshPiece& piece);

  glm::vec3 normal() const { return axes[2]; }
  glm::vec3 local(glm::vec3 position) const { return position * axes; }

  glm::mat3 axes{1};   // level and to the right, up the sheet, and across it
  float flatness = 0;  // 1 for a plane, a half for a tube and a third for a ball
  float openness = 0;  // 1 for a plane, and 0 for what closes on itself
};

// Joins the pieces whose boxes touch, such as a flag's two faces or its stripes. Largest first.
std::vector<MeshPiece> joinTouching(std::vector<MeshPiece> pieces);

}  // namespace pelage
