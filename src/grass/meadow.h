#pragma once

#include "body/posed_buffers.h"
#include "gpu/texture.h"
#include "grass/layers.h"
#include "settings/settings.h"
#include "wind/sway.h"

namespace pelage {

// Rolling ground and the grass on it: its sway, and where it has been trodden. No blade is stored,
// for MeadowRenderer grows those in view afresh in each frame.
class Meadow {
 public:
  static constexpr int kTrampleSide = 1024;  // texels

  Meadow(const Settings& settings, double time);

  // As if the wind had blown since time 0, and nothing had walked here.
  void reset(const Settings& settings, double time);
  // A step of 0 seconds takes new settings and moves nothing. Only `detail` of the blades are
  // drawn, wider to match.
  void step(const Settings& settings, float detail, double seconds);
  // The sway alone, for a seek.
  void advanceClock(const Settings& settings, double seconds);
  // Flattens the grass under a mesh.
  void trample(const PosedBuffers& mesh);

  // For grass/blade.glsl, at the time `lagSeconds` before the last step.
  void bind(const Wind& wind, double lagSeconds) const;
  const GrassSettings& grass() const { return grass_; }
  const GrassSpread& spread() const { return spread_; }

 private:
  void bindBlock() const;

  GrassSettings grass_;
  GroundSettings ground_;
  GrassSpread spread_;
  Sway sway_;
  double sinceReset_ = 0;  // s
  Texture trampled_;
};

}  // namespace pelage
