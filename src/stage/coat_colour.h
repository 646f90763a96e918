#pragma once

#include "settings/fur_settings.h"
#include "stage/assets.h"

namespace pelage {

// The colour of a layer's fur at a place, before its tips bleach and its strands vary.
class CoatColour {
 public:
  CoatColour(const Scene& scene, const SceneAssets& assets, std::size_t object, std::size_t layer,
             double time);

  glm::vec3 srgbOf(const CoatSample& sample) const;

 private:
  bool fromSurface_ = false;
  glm::vec3 linear_{1};  // the colour, or what multiplies the surface's
};

}  // namespace pelage
