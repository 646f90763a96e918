#pragma once

#include "fur/spans.h"

namespace pelage {

// Lights the spans of fur.
class StrandLight {
 public:
  StrandLight();

  // `owners` are poseFur's, and `lights` has the light on each object.
  void light(const glsl::View& view, std::span<const BoundedLayer* const> owners,
             std::span<const Lighting> lights, const SpanList& spans) const;
  // All that fur/lighting.glsl reads.
  void bind(const ViewContext& context, const FurLayer& layer) const;

 private:
  Texture azimuthalTable_;
};

}  // namespace pelage
