// Cloth is the large smooth patches that are sheets: neither tubes, like a pole, nor the faces of
// something solid, like a plinth. Upright ones come first, as a base plate is a sheet too.

#include <algorithm>

#include "core/vectors.h"
#include "model/sway/fits.h"
#include "model/sway/sheet.h"

namespace pelage {
namespace {

// How far it is from a point of a triangle, along its normal either way, to another face of the
// same piece. 0 if there is none.
float thicknessAt(const FitMesh& mesh, const MeshPiece& piece, std::uint32_t triangle) {
  const glm::vec3 origin = mesh.corners(triangle) * glm::vec3(0.3f, 0.33f, 0.37f);
  const glm::vec3 way = unitOr(mesh.areaOf(triangle), glm::vec3(0));
  float nearest = 0;
  for (const std::uint32_t other : piece.triangles) {
    // The barycentric weights of the hit, up to one factor, are the volumes that the ray makes with
    // the edges.
    const glm::mat3 c = mesh.corners(other) - glm::mat3(origin, origin, origin);
    const glm::vec3 weights =
        way * glm::mat3(glm::cross(c[1], c[2]), glm::cross(c[2], c[0]), glm::cross(c[0], c[1]));
    const float sum = weights.x + weights.y + weights.z;
    if (other == triangle || sum == 0 || glm::any(glm::lessThan(weights / sum, glm::vec3(0)))) {
      continue;
    }
    const float distance = std::abs(glm::dot(c * (weights / sum), way));
    if (nearest == 0 || distance < nearest) nearest = std::max(distance, 1e-30f);
  }
  return nearest;
}

bool isFaceOfSolid(const FitMesh& mesh, const std::vector<MeshPiece>& pieces,
                   const MeshPiece& patch) {
  constexpr float kThickestCloth = 0.1f;  // of its width
  constexpr std::size_t kProbes = 5;
  const MeshPiece& piece = *std::ranges::find_if(pieces, [&](const MeshPiece& each) {
    return std::ranges::binary_search(each.triangles, patch.triangles[0]);
  });
  const float width = patch.area / patch.bounds.longestSide();
  std::size_t thick = 0;
  for (std::size_t i = 0; i < kProbes; ++i) {
    const std::uint32_t triangle = patch.triangles[i * patch.triangles.size() / kProbes];
    thick += thicknessAt(mesh, piece, triangle) > kThickestCloth * width ? 1 : 0;
  }
  return 2 * thick > kProbes;
}

std::vector<MeshPiece> findSheets(const FitMesh& mesh, const std::vector<MeshPiece>& patches) {
  constexpr float kLeastFlatness = 0.6f, kLeastOpenness = 0.4f;
  constexpr float kMostLevel = 0.8f;   // the cosine between an upright sheet's normal and Y
  constexpr float kLeastArea = 0.15f;  // of the largest sheet's: less is a plaque or a bracket
  constexpr std::size_t kMostTried = 256;
  const std::vector<MeshPiece> pieces = mesh.pieces(mesh.body);
  std::vector<MeshPiece> upright, level;
  for (const MeshPiece& patch : std::span(patches).first(std::min(patches.size(), kMostTried))) {
    if (patch.area == 0 || (!upright.empty() && patch.area < kLeastArea * upright[0].area)) break;
    const SheetPlane plane(mesh, patch);
    if (plane.flatness < kLeastFlatness && plane.openness < kLeastOpenness) continue;
    std::vector<MeshPiece>& sheets = std::abs(plane.normal().y) < kMostLevel ? upright : level;
    if (!sheets.empty() && patch.area < kLeastArea * sheets[0].area) continue;
    if (!isFaceOfSolid(mesh, pieces, patch)) sheets.push_back(patch);
  }
  // The rim of a level slab is upright, but is not the cloth.
  constexpr float kLeastAgainstLevel = 0.05f;
  const bool standing =
      !upright.empty() && (level.empty() || upright[0].area > kLeastAgainstLevel * level[0].area);
  return standing ? upright : level;
}

Bounds boundsInPlane(const FitMesh& mesh, const MeshPiece& piece, const SheetPlane& plane) {
  Bounds bounds;
  for (const std::uint32_t t : piece.triangles) {
    for (int i = 0; i < 3; ++i) bounds.add(plane.local(mesh.corners(t)[i]));
  }
  return bounds;
}

}  // namespace

TriangleMask findCloth(const FitMesh& mesh) {
  const std::vector<MeshPiece> patches = mesh.smoothPatches(mesh.body);
  const std::vector<MeshPiece> sheets = joinTouching(findSheets(mesh, patches));
  if (sheets.empty()) return mesh.body;
  TriangleMask cloth(mesh.body.size());
  for (const MeshPiece& sheet : sheets) {
    // What lies within a sheet's box goes with it: its rim, an emblem, a sharp fold.
    const glm::vec3 kMargin(0.005f, 0.005f, 0.03f);  // of its size
    const SheetPlane plane(mesh, sheet);
    Bounds box = boundsInPlane(mesh, sheet, plane);
    box = {box.min - kMargin * box.longestSide(), box.max + kMargin * box.longestSide()};
    const Bounds around = sheet.bounds.grown(kMargin.z * box.longestSide());
    for (const MeshPiece& patch : patches) {
      if (!encloses(around, patch.bounds) || !encloses(box, boundsInPlane(mesh, patch, plane)))
        continue;
      for (const std::uint32_t t : patch.triangles) cloth[t] = true;
    }
  }
  return cloth;
}

}  // namespace pelage
