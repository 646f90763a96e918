#pragma once

#include "fur/spans.h"
#include "render/camera.h"
#include "render/lens.h"
#include "stage/world.h"

namespace pelage {

// A world at the moment being shown.
struct FrameContext {
  const World& world;
  Camera camera;
  double time = 0;            // s
  double lagSeconds = 0;      // before the last step
  Lens liveLens{};            // blurs this one exposure, unless it is a pinhole
  bool supersampled = false;  // it is one of several, each shifted within a pixel
  bool sameMoment = false;    // as the exposure before it, of the same picture

  float lagSteps() const { return static_cast<float>(lagSeconds / world.context().stepSeconds); }
  // The layers that are drawn as fur, and not as a view of how fur works, in order of object.
  std::vector<BoundedLayer> fur(const glsl::View& view) const;
};

inline bool castsShadow(const Actor& actor) {
  return actor.settings().surface.visible && actor.settings().surface.shadow;
}

}  // namespace pelage
