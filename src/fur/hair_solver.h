#pragma once

#include "fur/solver.h"

namespace pelage {

// The parts of settleFur and stepFur for a layer of long hair. The wind is bound.
void settleHair(const SolverJob& job);
void stepHair(const SolverJob& job, const Wind& wind, float stepSeconds);

// Moves long hair that was at rest part of the way to where its paint now has it rest.
void relaxHair(const SolverJob& job, const Wind& wind);

}  // namespace pelage
