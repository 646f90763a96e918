#pragma once

#include "stage/assets.h"

namespace pelage {

// The most strands that each of an object's layers has at any time.
std::vector<int> mostStrands(const Scene& scene, std::size_t object);

// Gives each layer that has a recipe its groom: one from `reuse` if any serves, and one for all
// layers that have the same roots and paint. The models and images must have been loaded.
void growGrooms(SceneAssets& assets, const Scene& scene, const SceneAssets& reuse, int rootsAhead);

// Gives a copy of a shared groom to the layers whose paint has come to differ.
void separatePaint(SceneAssets& assets, const Scene& scene);

}  // namespace pelage
