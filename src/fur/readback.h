#pragma once

#include "fur/fur_layer.h"
#include "fur/strand_data.h"

namespace pelage {

// A layer's strands as they are drawn, on stage. Waits for the GPU.
StrandData readStrands(const PosedLayer& posed, const StrandQuery& query);

}  // namespace pelage
