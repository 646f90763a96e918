#pragma once

#include "fur/fur_layer.h"
#include "strands/span_list.h"

namespace pelage {

// Poses the first `strands` of a long layer into batches, several spans to each. `style` is what
// they would have as one span each.
void emitHair(const PosedLayer& posed, std::uint32_t strands, glsl::SpanStyle style,
              const glsl::CoatPass& pass, SpanList& spans);

}  // namespace pelage
