#pragma once

#include "gpu/program.h"
#include "stage/assets.h"

namespace pelage {

// About those that a stage with these assets needs for its first picture: see compileAhead().
std::vector<ProgramName> usualPrograms(const SceneAssets& assets);

}  // namespace pelage
