#include "model/sway/fit_mesh.h"

#include <algorithm>

#include "core/disjoint_sets.h"
#include "core/vectors.h"
#include "model/analysis/analysis.h"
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
    pieces[index].bounds.add(triangleBounds(mesh.model.triangles[t], mesh.positions));
  }
  std::ranges::stable_sort(pieces, std::greater(), &MeshPiece::area);
  return pieces;
}

}  // namespace

FitMesh::FitMesh(const Model& source, UpAxis up)
    : model(source),
      uprightFromModel(uprightRotation(up)),
      positions(posedPositions(source, restPose(source))),
      weld(weldByPosition(positions)),
      body(source.triangles.size(), true) {
  for (glm::vec3& position : positions) position = uprightFromModel * position;
  for (std::size_t i = 0; i < model.parts.size() && model.analysis; ++i) {
    fillPart(body, model.parts[i], model.analysis->parts[i].role == Role::Body);
  }
}

Bounds FitMesh::boundsOf(const TriangleMask& chosen) const {
  Bounds bounds;
  for (std::uint32_t t = 0; t < chosen.size(); ++t) {
    if (chosen[t]) bounds.add(triangleBounds(model.triangles[t], positions));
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
  const std::vector<HalfEdge> edges = sortedHalfEdges(model.triangles, weld, chosen);
  // From the edge, across its triangle.
  const auto inward = [&](const HalfEdge& edge) {
    const glm::uvec2 ends = edge.vertices(model.triangles);
    return glm::cross(unitOr(areaOf(edge.triangle), glm::vec3(0)),
                      unitOr(positions[ends.y] - positions[ends.x], glm::vec3(0)));
  };
  DisjointSets sets(chosen.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const std::size_t end = std::min(i + kMostFacesAnEdge, edges.size());
    for (std::size_t j = i + 1; j < end && edges[j].key == edges[i].key; ++j) {
      if (glm::dot(inward(edges[i]), inward(edges[j])) < -kSharpestBend) {
        sets.join(edges[i].triangle, edges[j].triangle);
      }
    }
  }
  return gatherPieces(*this, chosen, chosen.size(), [&](std::uint32_t t) { return sets.find(t); });
}

}  // namespace pelage
