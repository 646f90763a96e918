#pragma once

#include <string>

#include "settings/scene.h"

namespace pelage {

// "fur.length_map" as "Fur length map".
std::string titleOf(std::string_view key);

// What was done to get from one version of a scene to the next: "Comb", "Fur length", "Add fox".
std::string stepName(const Scene& before, const Scene& after);

}  // namespace pelage
