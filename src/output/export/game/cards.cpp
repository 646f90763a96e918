#include "core/hash.h"
#include "core/vectors.h"
#include "output/export/game/card_atlas.h"
#include "output/export/game/fur_meshes.h"

namespace pelage {
namespace {

// Cards that all lay like shingles would vanish together from the side, so each rolls at random.
// It starts flatter, so that neither corner stands far off the skin.
float rollOf(std::uint32_t card, float share) {
  constexpr float kMostRoll = 1.1f;  // radians
  constexpr float kAtTheRoot = 0.4f;
  const float roll = kMostRoll * (2 * unitFromBits(hashPair(card, 0)) - 1);
  return roll * glm::mix(kAtTheRoot, 1.f, std::min(2 * share, 1.f));
}

void addCard(const BoundStrands& strands, const Lock& lock, const CardAtlas::Place& place,
             FurMesh& mesh) {
  // This many card widths from the root, the normal is mostly the lock's and not the skin's.
  constexpr float kFarFromTheSkin = 8;
  constexpr float kOwnNormal = 0.15f;  // the least share of the lock's own normal
  const BoundStrands::Strand& typical = strands.all[lock.strands[0]];
  const auto card = static_cast<std::uint32_t>(mesh.anchors.points.size());
  const float half = halfWidthOf(lock, strands);
  // Alpha testing erodes the tips in the mipmaps, so the card runs a little past them.
  const float overshoot = std::min(0.12f * lock.length, 1.5f * half);
  FurMesh::Sheet& sheet = mesh.sheets[0];
  for (int row = 0; row <= lock.segments; ++row) {
    const int step = row * Lock::kSteps / lock.segments;
    const float share = static_cast<float>(step) / Lock::kSteps;
    const glm::vec3 tangent =
        unitOr(lock.path[std::min(step + 2, Lock::kSteps)] - lock.path[std::max(step - 2, 0)],
               typical.normal);
    const glm::vec3 outward = unitOr(glm::cross(lock.across[step], tangent), typical.normal);
    const float roll = rollOf(card, share);
    const glm::vec3 across = std::cos(roll) * lock.across[step] + std::sin(roll) * outward;
    // The normal is the coat's and not the card's, so that neighbours shade alike.
    const float far = glm::smoothstep(0.f, kFarFromTheSkin * 2 * half, share * lock.length);
    const glm::vec3 normal =
        unitOr(glm::mix(typical.normal, outward, glm::mix(kOwnNormal, 0.8f, far)), typical.normal);
    const glm::vec3 centre = lock.path[step] + (row == lock.segments ? overshoot : 0) * tangent;
    const auto first = static_cast<std::uint32_t>(mesh.uvs.size());
    for (const float u : {0.f, 1.f}) {
      sheet.positions.push_back(centre + (2 * u - 1) * half * across);
      sheet.rootDistances.emplace_back(share * lock.length, share);
      mesh.normals.push_back(normal);
      mesh.uvs.push_back(place.corner + place.size * glm::vec2(u, share));
      mesh.colours.push_back(packedColour({place.tint, 1}));
    }
    if (row == lock.segments) continue;
    for (const glm::uvec3 corners : {glm::uvec3(0, 1, 2), glm::uvec3(2, 1, 3)}) {
      mesh.sides[0].push_back(first + corners);
      mesh.sides[1].push_back(first + glm::uvec3(corners.x, corners.z, corners.y));
    }
  }
  mesh.anchors.add(typical.root, 2 * (static_cast<std::size_t>(lock.segments) + 1));
}

}  // namespace

// An engine turns the normal of a double-sided material's back inward, which would darken half the
// cards. So each side has triangles of its own, on the same vertices.
FurMesh makeCards(const BoundStrands& strands, int triangles) {
  const std::vector<Lock> locks = findLocks(strands, triangles);
  if (locks.empty()) return {};
  CardAtlas atlas(strands, locks);
  FurMesh mesh{.sheets = {{.cutoff = atlas.cutoff}},
               .sides = {{}, {}},
               .colourMap = std::move(atlas.colours),
               .normalMap = std::move(atlas.normals)};
  for (std::size_t i = 0; i < locks.size(); ++i) addCard(strands, locks[i], atlas.places[i], mesh);
  return mesh;
}

}  // namespace pelage
