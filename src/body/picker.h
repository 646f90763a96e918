#pragma once

#include <optional>

#include "body/pick.h"
#include "body/posed_buffers.h"
#include "body/surface_data.h"
#include "render/camera.h"

namespace pelage {

// Casts rays at a mesh as it was last captured, so what is hit is what is drawn.
class Picker {
 public:
  // The nearest hit, on either side of a triangle. Waits for the GPU.
  std::optional<SurfaceHit> pick(const PosedBuffers& mesh, const Ray& ray);

 private:
  Buffer<glsl::PickResults> results_{1};
};

}  // namespace pelage
