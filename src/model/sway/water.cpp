#include <algorithm>

#include "model/sway/fits.h"
#include "model/sway/sheet.h"

namespace pelage {
namespace {

bool isSeeThrough(const Model& model, std::uint32_t triangle) {
  const auto part = std::ranges::find_if(model.parts, [&](const Part& each) {
    return triangle - each.firstTriangle < each.triangleCount;
  });
  const Material& material = model.materials[part->material];
  return material.blended || material.transmission > 0;
}

}  // namespace

// The largest level patch; but a loose sheet or a clear one beats a basin's floor or its surround.
TriangleMask findWater(const FitMesh& mesh) {
  constexpr float kLeastLevel = 0.9f;  // a cosine
  constexpr float kLeastFlatness = 0.8f;
  constexpr float kLikelier = 4;
  constexpr float kHeightBonus = 0.5f;  // at the model's top: water lies over its bed
  constexpr std::size_t kMostTried = 64;
  const std::vector<MeshPiece> patches = mesh.smoothPatches(mesh.body);
  const std::vector<MeshPiece> pieces = mesh.pieces(mesh.body);
  const Bounds whole = mesh.boundsOf(mesh.body);
  const MeshPiece* best = nullptr;
  float bestScore = 0;
  for (const MeshPiece& patch : std::span(patches).first(std::min(patches.size(), kMostTried))) {
    const SheetPlane plane(mesh, patch);
    if (plane.flatness < kLeastFlatness || std::abs(plane.normal().y) < kLeastLevel) continue;
    const bool loose =
        std::ranges::find(pieces, patch.triangles, &MeshPiece::triangles) != pieces.end();
    const float height = (patch.bounds.centre().y - whole.min.y) / std::max(whole.size().y, 1e-30f);
    // A surround has a hole in it, and terrain is not flat.
    const float filled =
        std::min(patch.area / (patch.bounds.size().x * patch.bounds.size().z), 1.f);
    const float relief = patch.bounds.size().y / patch.bounds.longestSide();
    constexpr float kReliefPenalty = 50;
    const float score = patch.area * filled * (1 + kHeightBonus * height) *
                        (loose ? kLikelier : 1) *
                        (isSeeThrough(mesh.model, patch.triangles[0]) ? kLikelier : 1) /
                        (1 + kReliefPenalty * relief);
    if (score <= bestScore) continue;
    bestScore = score;
    best = &patch;
  }
  if (best == nullptr) return mesh.body;
  TriangleMask water(mesh.body.size());
  for (const std::uint32_t t : best->triangles) water[t] = true;
  return water;
}

// All of it is free, but waves die away toward a bank that it shares vertices with.
float rigWater(const FitMesh& mesh, const TriangleMask& sways, SwayRig& rig) {
  constexpr int kRings = 5;  // of vertices, over which they do
  std::vector<int> ring(mesh.positions.size(), kRings);
  for (std::size_t v = 0; v < ring.size(); ++v) {
    if (rig.rigid[v]) ring[mesh.weld[v]] = 0;
  }
  for (int pass = 1; pass < kRings; ++pass) {
    for (std::uint32_t t = 0; t < sways.size(); ++t) {
      const glm::uvec3 corner = mesh.model.triangles[t];
      const int next = 1 + std::min({ring[mesh.weld[corner.x]], ring[mesh.weld[corner.y]],
                                     ring[mesh.weld[corner.z]]});
      for (int i = 0; i < 3 && sways[t]; ++i) {
        ring[mesh.weld[corner[i]]] = std::min(ring[mesh.weld[corner[i]]], next);
      }
    }
  }
  for (std::size_t v = 0; v < ring.size(); ++v) {
    rig.freedom[v] = glm::smoothstep(0.f, float{kRings}, static_cast<float>(ring[mesh.weld[v]]));
  }
  return mesh.boundsOf(sways).longestSide();
}

}  // namespace pelage
