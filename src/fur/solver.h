#pragma once

#include "body/distance_field.h"
#include "fur/fur_layer.h"
#include "wind/wind.h"

namespace pelage {

// A layer with what acts on it, as they are at the last step.
struct SolverJob {
  FurLayer& layer;
  PosedBuffers mesh;
  Colliders colliders;
  bool moving = true;  // the body, or something that its fur can touch
};

// Puts the strands that FurLayer::unsettled names at rest.
void settleFur(std::span<const SolverJob> jobs, const Wind& wind, float stepSeconds);

// The same, and moves the others on by one step.
void stepFur(std::span<const SolverJob> jobs, const Wind& wind, float stepSeconds);

}  // namespace pelage
