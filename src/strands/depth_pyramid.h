#pragma once

#include "gpu/texture.h"

namespace pelage {

// The farthest opaque depth in tiles of several sizes, against which strands are culled.
class DepthPyramid {
 public:
  // From each pixel's farthest depth in metres.
  void build(const Texture& depths);
  // For strands/emit.glsl.
  void bind() const;

 private:
  Texture levels_;
};

}  // namespace pelage
