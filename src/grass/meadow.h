#pragma once

#include <deque>

#include "body/body.h"
#include "gpu/texture.h"
#include "grass/layers.h"
#include "settings/settings.h"
#include "strands/batch.h"
#include "wind/sway.h"

namespace pelage {

// Rolling ground and the grass on it. No blade is stored: each frame grows those in view afresh.
class Meadow {
 public:
  Meadow(const Settings& settings, double time);

  // As if the wind had blown since time 0, and nothing had walked here.
  void reset(const Settings& settings, double time);
  // A step of 0 seconds takes new settings and moves nothing. Only `detail` of the blades are
  // drawn, wider to match.
  void step(const Settings& settings, float detail, double seconds);
  // Flattens the grass under a body, as it was last captured.
  void trample(const Body& body);

  // These draw the moment `lag` seconds before the last step. The view, the light, the shadows, the
  // noise and the wind must be bound.
  // The near blades, by the hardware, and the ground, which it leaves bound for the canvas.
  void drawSolids(const glsl::View& view, const Wind& wind, double lag);
  // All the other blades.
  void emit(const glsl::View& view, const Wind& wind, double lag, StrandList& strands);

  // Blades in the last picture, after culling. Waits for the GPU.
  std::uint64_t drawn() const;

 private:
  void bindBlock() const;
  void bind(const Wind& wind, double lag) const;
  GrassTiles tilesFor(const glsl::View& view, float limit) const;
  void drawNearBlades(const glsl::View& view);

  GrassSettings grass_;
  GroundSettings ground_;
  bool cull_ = true;
  GrassSpread spread_;
  Sway sway_;
  double sinceReset_ = 0;  // s

  Texture trampled_;
  Texture land_;  // of render/land_texel.glsl
  Buffer<glsl::NearBlade> nearBlades_;
  Buffer<glsl::NearDraw> nearDraws_;
  std::uint32_t nearTiles_ = 0;
  std::deque<StrandBatch> batches_;  // a StrandList points at them, so they may not move
  std::size_t batchesUsed_ = 0;
};

}  // namespace pelage
