#pragma once

#include <array>
#include <memory>
#include <vector>

#include "body/material.h"
#include "gpu/texture.h"
#include "model/model.h"

namespace pelage {

// A material as the shaders take it, and the passes that it needs.
struct GpuMaterial {
  glsl::SurfaceMaterial block{};
  std::array<std::shared_ptr<const Texture>, glsl::kSolidUnit + 1> maps;  // by texture unit
  bool detailed = false;     // as body/material.glsl means it
  bool translucent = false;  // in places, at least
  bool solid = true;         // likewise

  bool seeThrough() const { return translucent || block.alphaCutoff > 0; }
};

// One for each of the model's. `image`, if there is one, replaces every base colour texture.
std::vector<GpuMaterial> uploadMaterials(const Model& model, const Image* image);

}  // namespace pelage
