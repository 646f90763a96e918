#pragma once

#include "stage/gpu_cost.h"

namespace pelage {

// The bytes of the GPU's memory that Pelage may take in all.
std::size_t gpuBudget();

// Throws if `cost` is more than `room` bytes, naming the setting that would help most.
void requireRoom(const GpuCost& cost, std::size_t room);
// The same, in what remains of the budget beside all that Pelage holds now.
void requireRoom(const GpuCost& cost);

}  // namespace pelage
