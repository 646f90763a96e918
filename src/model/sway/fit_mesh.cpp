#include "model/sway/fit_mesh.h"

#include <algorithm>
#include <tuple>

#include "core/disjoint_sets.h"
#include "core/vectors.h"
#include "model/account/account.h"
#include "model/weld.h"

namespace pelage {
namespace {

// `setOf` gives each triangle's set, a number below `sets`.
template <class SetOf>
std::vector<MeshPiece> gatherPieces(const FitMesh& mesh, const TriangleMask& chosen,
                                    std::size_t sets, const SetOf& setOf) {
  std::vector<MeshPiece> pieces;
  std::vector<std::uint32_t> pieceOf(sets, Shells::kNone);
  for (std::uint32_t t = 0; t < chosen.size(); ++t) {
    if (!chosen[t]) continue;
    std::uint32_t& index = pieceOf[setOf(t)];
    if (index == Shells::kNone) {
      index = static_cast<std::uint32_t>(pieces.size());
      pieces.emplace_back();
    }
    pieces[index].triangles.push_back(t);
    pieces[index].area += glm::length(mesh.areaOf(t));
    for (int i = 0; i < 3; ++i) pieces[index].bounds.add(mesh.corners(t)[i]);
  }
  std::ranges::stable_sort(pieces, std::greater(), &MeshPiece::area);
  return pieces;
}

}  // namespace

FitMesh::FitMesh(const Model& source, UpAxis up)
    : model(source),
      uprightFromModel(up == UpAxis::Y ? glm::mat3(1) : glm::mat3(1, 0, 0, 0, 0, -1, 0, 1, 0)),
      positions(posedPositions(source, restPose(source))),
      weld(weldByPosition(positions)),
      body(source.triangles.size(), true) {
  for (glm::vec3& position : positions) position = uprightFromModel * position;
  for (std::size_t i = 0; i < model.parts.size() && model.account; ++i) {
    std::fill_n(body.begin() + model.parts[i].firstTriangle, model.parts[i].triangleCount,
                model.account->parts[i].role == Role::Body);
  }
}

Bounds FitMesh::boundsOf(const TriangleMask& chosen) const {
  Bounds bounds;
  for (std::uint32_t t = 0; t < chosen.size(); ++t) {
    for (int i = 0; i < 3 && chosen[t]; ++i) bounds.add(positions[model.triangles[t][i]]);
  }
  return bounds;
}

std::vector<MeshPiece> FitMesh::pieces(const TriangleMask& chosen) const {
  DisjointSets sets(positions.size());
  for (std::uint32_t t = 0; t < chosen.size(); ++t) {
    const glm::uvec3 corner = model.triangles[t];
    for (int i = 1; i < 3 && chosen[t]; ++i) sets.join(weld[corner.x], weld[corner[i]]);
  }
  return gatherPieces(*this, chosen, positions.size(),
                      [&](std::uint32_t t) { return sets.find(weld[model.triangles[t].x]); });
}

std::vector<MeshPiece> FitMesh::smoothPatches(const TriangleMask& chosen) const {
  constexpr float kSharpestBend = 0.64f;  // the cosine of 50 degrees
  constexpr std::size_t kMostFacesAnEdge = 6;
  struct Side {
    std::uint32_t low, high, triangle;
    glm::vec3 inward;  // from the edge, across the triangle
  };
  std::vector<Side> sides;
  for (std::uint32_t t = 0; t < chosen.size(); ++t) {
    const glm::uvec3 corner = model.triangles[t];
    for (int i = 0; i < 3 && chosen[t]; ++i) {
      const std::uint32_t a = corner[i], b = corner[(i + 1) % 3];
      const glm::vec3 along = unitOr(positions[b] - positions[a], glm::vec3(0));
      sides.push_back({std::min(weld[a], weld[b]), std::max(weld[a], weld[b]), t,
                       glm::cross(unitOr(areaOf(t), glm::vec3(0)), along)});
    }
  }
  const auto edgeOf = [](const Side& side) { return std::pair(side.low, side.high); };
  std::ranges::sort(sides, {}, edgeOf);
  DisjointSets sets(chosen.size());
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const std::size_t end = std::min(i + kMostFacesAnEdge, sides.size());
    for (std::size_t j = i + 1; j < end && edgeOf(sides[j]) == edgeOf(sides[i]); ++j) {
      if (glm::dot(sides[i].inward, sides[j].inward) < -kSharpestBend) {
        sets.join(sides[i].triangle, sides[j].triangle);
      }
    }
  }
  return gatherPieces(*this, chosen, chosen.size(), [&](std::uint32_t t) { return sets.find(t); });
}

}  // namespace pelage
