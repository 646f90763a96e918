#pragma once

#include "body/blocks.h"
#include "gpu/buffer.h"

namespace pelage {

// A posed mesh as fur, colliders, grass and picking read it, whatever posed it.
struct PosedBuffers {
  const Buffer<glsl::PosedVertex>& posed;  // on stage
  const Buffer<glsl::PosedVertex>& rest;   // in the model's own units
  const Buffer<glm::uvec3>& triangles;
  const Buffer<glsl::VertexMotion>& motions;  // empty on a mesh that has never had fur
  bool mirrored = false;                      // its scale turns it inside out

  void bind() const {
    posed.bind(glsl::kPosedBuffer);
    rest.bind(glsl::kRestBuffer);
    triangles.bind(glsl::kTriangleBuffer);
    motions.bind(glsl::kMotionBuffer);
  }
};

}  // namespace pelage
