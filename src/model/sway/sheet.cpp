#include "model/sway/sheet.h"

#include <algorithm>

#include "core/vectors.h"

namespace pelage {

SheetPlane::SheetPlane(const FitMesh& mesh, const MeshPiece& piece) {
  if (piece.area == 0) return;
  // The normal is the main axis of the normals' second moment, so either winding will do.
  glm::mat3 moment(0);
  glm::vec3 opening(0);
  for (const std::uint32_t t : piece.triangles) {
    const glm::vec3 share = mesh.areaOf(t) / piece.area;
    moment += glm::outerProduct(share, unitOr(share, glm::vec3(0)));
    opening += share;
  }
  int longest = 0;
  for (int axis = 1; axis < 3; ++axis) {
    if (moment[axis][axis] > moment[longest][longest]) longest = axis;
  }
  constexpr int kPowerIterations = 32;
  glm::vec3 across = glm::mat3(1)[longest];
  for (int i = 0; i < kPowerIterations; ++i) across = unitOr(moment * across, across);
  flatness = glm::dot(across, moment * across);
  openness = glm::length(opening);

  constexpr float kLevel = 0.95f;  // a cosine
  const glm::vec3 top = std::abs(across.y) < kLevel ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1);
  const glm::vec3 up = glm::normalize(top - across * glm::dot(top, across));
  glm::vec3 right = glm::cross(up, across);
  constexpr float kTieBreak = 1e-3f;
  if (right.x + kTieBreak * right.z < 0) right = -right;
  axes = {right, up, glm::cross(right, up)};
}

std::vector<MeshPiece> joinTouching(std::vector<MeshPiece> pieces) {
  constexpr float kTouching = 0.01f;       // of a piece's size
  constexpr std::size_t kMostApart = 256;  // the rest join the last, so that this stays quick
  const auto absorb = [](MeshPiece& into, const MeshPiece& piece) {
    into.triangles.insert(into.triangles.end(), piece.triangles.begin(), piece.triangles.end());
    into.bounds.add(piece.bounds);
    into.area += piece.area;
  };
  std::vector<MeshPiece> joined;
  for (MeshPiece& piece : pieces) {
    const Bounds reach = piece.bounds.grown(kTouching * piece.bounds.longestSide());
    const auto apart = [&](const MeshPiece& other) { return reach.overlap(other.bounds).empty(); };
    auto first = std::stable_partition(joined.begin(), joined.end(), apart);
    if (first == joined.end() && joined.size() < kMostApart) {
      joined.push_back(std::move(piece));
      continue;
    }
    if (first == joined.end()) --first;
    absorb(*first, piece);
    for (auto other = first + 1; other != joined.end(); ++other) absorb(*first, *other);
    joined.erase(first + 1, joined.end());
  }
  std::ranges::stable_sort(joined, std::greater(), &MeshPiece::area);
  return joined;
}

}  // namespace pelage
