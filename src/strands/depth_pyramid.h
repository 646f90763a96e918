#pragma once

#include "gpu/texture.h"

namespace pelage {

// The farthest opaque depth in tiles of several sizes, against which strands are culled.
class DepthPyramid {
 public:
  // From each pixel's farthest depth in metres. Leaves it bound for strands/emit.glsl.
  void build(const Texture& depths);

 private:
  Texture levels_;
};

}  // namespace pelage
