#pragma once

#include "output/export/game/strands.h"
#include "output/export/gltf.h"

// The ways to draw a layer in an engine. Each uses at most `triangles`, and is empty if they are
// too few. `skin` is the rig's triangles that the layer grows on.
namespace pelage {

// A textured strip for each lock.
FurMesh makeCards(const BoundStrands& strands, int triangles);

// Copies of the skin, each further out along the fur and with more of it cut away (Lengyel et al.
// 2001).
FurMesh makeShells(const BoundStrands& strands, const Model& body, std::span<const glm::uvec3> skin,
                   int triangles);

// One close shell in the colour of the roots, to lie under cards.
FurMesh makeUndercoat(const BoundStrands& strands, const Model& body,
                      std::span<const glm::uvec3> skin, int triangles);

float areaOf(const Model& body, std::span<const glm::uvec3> skin);

}  // namespace pelage
