#pragma once

#include "grass/meadow.h"
#include "render/render_targets.h"
#include "strands/span_list.h"

namespace pelage {

// A meadow at the time being shown, which is `lagSeconds` before the last step.
struct PosedMeadow {
  const Meadow& meadow;
  const Wind& wind;
  double lagSeconds = 0;
};

class MeadowRenderer {
 public:
  // The near blades, by the hardware, and the ground, as the targets' traced surface.
  void drawSolids(const ViewContext& context, const PosedMeadow& posed, bool cull,
                  const RenderTargets& targets);
  // The near blades in the last picture, after culling. Waits for the GPU.
  std::uint64_t nearBladesDrawn() const;

 private:
  void drawNearBlades(const GrassTiles& tiles, bool cull);

  Buffer<glsl::NearBlade> nearBlades_;
  Buffer<glsl::NearDraw> nearDraws_;
  std::uint32_t nearTiles_ = 0;
};

// Adds a span for each of the other blades.
void emitGrass(const ViewContext& context, const PosedMeadow& posed, SpanList& spans);

}  // namespace pelage
