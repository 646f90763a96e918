#pragma once

#include <string>
#include <vector>

#include "stage/assets.h"

namespace pelage {

// Throws if writing one of `files` would replace one that the scene, either side of its comparison
// or one of the assets' models names, whether or not it is read.
void refuseToReplaceSources(const Scene& scene, const SceneAssets& assets,
                            const std::vector<std::string>& files);

}  // namespace pelage
