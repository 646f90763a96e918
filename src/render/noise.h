#pragma once

#include "gpu/texture.h"

namespace pelage {

// The texture of shaders/render/noise.glsl.
class Noise {
 public:
  // Bakes it on first use.
  const Texture& texture();

 private:
  Texture texture_;
};

}  // namespace pelage
