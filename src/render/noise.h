#pragma once

#include "gpu/texture.h"

namespace pelage {

// The texture of shaders/render/noise.glsl.
class Noise {
 public:
  // Bakes it on first use.
  void bind();

 private:
  Texture texture_;
};

}  // namespace pelage
