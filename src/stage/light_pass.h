#pragma once

#include "stage/frame_context.h"
#include "strands/rasteriser.h"

namespace pelage {

// What the passes that prepare a picture's light read, and the scratch memory that they borrow.
struct LightPass {
  const FrameContext& frame;
  const glsl::View& camera;
  std::span<const BoundedLayer> fur;
  SpanList& spans;
  Rasteriser& rasteriser;

  // How much of the detail that the settings allow a body's own light needs: all of it where the
  // body is half as wide as the picture.
  float detailFor(const Bounds& body) const {
    const float away = glm::max(glm::distance(camera.eye, body.centre()), body.radius());
    const float pixels = 2 * body.radius() * camera.focal / glm::max(away, 1e-9f);
    return glm::min(2 * pixels / glm::max(camera.size.x, camera.size.y), 1.f);
  }
};

}  // namespace pelage
