// A doubled surface is parted into its two sides by walking across edges without ever stepping onto
// a face's own back. That needs no face to have an exact twin, so quads may be cut either way.

#include <algorithm>
#include <map>

#include "core/disjoint_sets.h"
#include "core/vectors.h"
#include "model/analysis/guesses.h"
#include "model/geometry.h"

namespace pelage {

namespace {

// The cosine between a face and its copy, which is not quite -1 if they are halves of a bent quad.
constexpr float kBackToBack = -0.8f;
// A side whose rims are together shorter than this, over the root of its area, is a shell with a
// few holes. Half a ball has 2.5.
constexpr double kMostRim = 1.2;
constexpr std::size_t kMostFacesAtEdge = 8;

struct Walk {
  DisjointSets sides;          // of triangles
  std::vector<HalfEdge> rims;  // where a side ends
  std::vector<int> backed;  // for each shell, half-edges with a face at their back, less the others
};

// Joins each face at one edge with its neighbour on the same side.
void joinAcross(const BodyView& body, std::span<const HalfEdge> shared, Walk& walk) {
  const auto normalOf = [&](const HalfEdge& edge) {
    return glm::vec3(glm::normalize(areaVector(body.model.triangles[edge.triangle], body.rest)));
  };
  if (shared.size() > kMostFacesAtEdge) return;
  for (const HalfEdge& edge : shared) {
    const HalfEdge* neighbour = nullptr;
    float flattest = kBackToBack;
    bool backed = false;
    for (const HalfEdge& other : shared) {
      const float cosine = glm::dot(normalOf(edge), normalOf(other));
      backed = backed || cosine <= kBackToBack;
      if (other.rising == edge.rising || cosine <= flattest) continue;
      flattest = cosine;
      neighbour = &other;
    }
    walk.backed[body.shells.ofTriangle[edge.triangle]] += backed ? 1 : -1;
    if (neighbour != nullptr) {
      walk.sides.join(edge.triangle, neighbour->triangle);
    } else if (shared.size() <= 2) {  // with more it is a sharp crease
      walk.rims.push_back(edge);
    }
  }
}

}  // namespace

DoubledSides findDoubledSides(const BodyView& body) {
  std::vector<bool> hollow;
  for (const SurfaceSums& shell : body.shells.list) hollow.push_back(shell.hollow());
  TriangleMask candidates = body.shells.trianglesOf(hollow);
  if (candidates.empty()) return {};

  const std::vector<glm::uvec3>& triangles = body.model.triangles;
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    candidates[t] = candidates[t] && areaVector(triangles[t], body.rest) != glm::dvec3(0);
  }
  const std::vector<HalfEdge> edges = sortedHalfEdges(triangles, body.shells.weld, candidates);
  Walk walk{DisjointSets(candidates.size()), {}, std::vector<int>(hollow.size())};
  for (auto first = edges.begin(); first != edges.end();) {
    const auto last =
        std::find_if(first, edges.end(), [&](const HalfEdge& e) { return e.key != first->key; });
    joinAcross(body, {first, last}, walk);
    first = last;
  }
  // The others are only thin.
  for (std::size_t i = 0; i < hollow.size(); ++i) hollow[i] = walk.backed[i] > 0;
  candidates = body.shells.trianglesOf(hollow);
  DisjointSets& sets = walk.sides;

  struct Side {
    SurfaceSums sums;
    double rim = 0;
  };
  std::map<std::uint32_t, Side> sides;
  for (std::uint32_t t = 0; t < candidates.size(); ++t) {
    if (candidates[t]) sides[sets.find(t)].sums.add(triangles[t], body.rest);
  }
  for (const HalfEdge& edge : walk.rims) {
    const glm::uvec2 ends = edge.vertices(triangles);
    sides[sets.find(edge.triangle)].rim += glm::distance(body.rest[ends.x], body.rest[ends.y]);
  }

  DoubledSides found{std::vector(candidates.size(), Shells::kNone)};
  for (std::uint32_t t = 0; t < candidates.size(); ++t) {
    if (!candidates[t]) continue;
    found.sideOf[t] = sets.find(t);
    const Side& side = sides[found.sideOf[t]];
    if (side.sums.insideOut() && side.rim < kMostRim * std::sqrt(side.sums.area)) {
      found.inner.resize(candidates.size());
      found.inner[t] = true;
    }
  }
  return found;
}

}  // namespace pelage
