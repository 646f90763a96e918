#pragma once

#include "fur/fur_layer.h"
#include "render/lighting.h"
#include "strands/span_list.h"

namespace pelage {

struct BoundedLayer : PosedLayer {
  Bounds bounds;  // on stage, with its strands
};

// Adds a lit span for each strand that shows in a camera's view.
void emitFur(const ViewContext& context, std::span<const BoundedLayer> layers, SpanList& spans);

// Adds a sample of the strands of each layer that casts a shadow, for the sun's view.
void emitFurShadows(const ViewContext& sun, std::span<const BoundedLayer> layers, SpanList& spans);

// Fills in what a layer's settings say of its spans.
glsl::SpanStyle spanStyleOf(const FurLayer& layer, glsl::SpanStyle style = {},
                            std::uint32_t fineness = 1);

}  // namespace pelage
