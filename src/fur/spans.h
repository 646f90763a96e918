#pragma once

#include "fur/fur_layer.h"
#include "render/lighting.h"
#include "strands/span_list.h"

namespace pelage {

struct BoundedLayer : PosedLayer {
  Bounds bounds;     // on stage, with its strands
  PixelArea pixels;  // of the camera's picture, which they may touch
  std::size_t object = 0;
};

// Adds a span for each strand that shows in a camera's view, for StrandLight to light. Returns the
// layer of each batch. The list must be empty.
std::vector<const BoundedLayer*> poseFur(const ViewContext& context,
                                         std::span<const BoundedLayer> layers, SpanList& spans);

// Adds about that many of a layer's strands, which stand for them all, for a view of the sun's,
// which is bound.
void emitFurSample(const glsl::View& sun, const PosedLayer& posed, float strands, SpanList& spans);

// Adds a sample of each layer, as large as its size in the sun's view needs.
void emitFurShadows(const ViewContext& sun, std::span<const BoundedLayer> layers, SpanList& spans);

// Fills in what a layer's settings say of its spans.
glsl::SpanStyle spanStyleOf(const FurLayer& layer, glsl::SpanStyle style = {},
                            std::uint32_t fineness = 1);

}  // namespace pelage
