#pragma once

#include "stage/assets.h"

namespace pelage {

// Bytes on the GPU, by what causes them.
struct GpuCost {
  std::size_t models = 0;   // meshes and textures
  std::size_t fur = 0;      // fur.count
  std::size_t grass = 0;    // grass.count
  std::size_t picture = 0;  // its size, and render.msaa
  std::size_t shadows = 0;  // render.shadow_size

  std::size_t total() const { return models + fur + grass + picture + shadows; }
};

// About the most that a Stage of this scene takes to draw pictures of `size`, at any time: from
// its camera if that stands still, and otherwise from anywhere. It allocates nothing. A `size` of 0
// is for a stage that is never drawn.
GpuCost gpuCost(const Scene& scene, const SceneAssets& assets, glm::ivec2 size, float detail = 1);

}  // namespace pelage
