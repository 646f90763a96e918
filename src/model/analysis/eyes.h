#pragma once

#include <vector>

#include "model/model.h"

namespace pelage {

// For each of the model's parts, whether it is an eye or a pair of them. None is without
// model.guess.
std::vector<bool> findEyes(const Model& model);

}  // namespace pelage
