#pragma once

#include <vector>

#include "model/model.h"
#include "settings/fur_settings.h"

namespace pelage {

enum class Baldness {
  Furred,
  Chosen,   // by fur.parts or fur.bald
  Named,    // as an eye, a tooth, a claw or the like
  Clear,    // it is see-through
  NotBody,  // it is shown, but the analysis sets it aside
};

// For each part, why it is bald. What fur.parts names grows fur whatever is guessed, and names are
// guessed from only if neither fur.parts nor fur.bald is set. No guess strips the body's main part.
std::vector<Baldness> findBaldParts(const Model& model, const GroomSettings& settings);

// For each part, whether it is Baldness::Furred.
std::vector<bool> chooseFurredParts(const Model& model, const GroomSettings& settings);

}  // namespace pelage
