#include "stage/coat_colour.h"

#include "fur/coat_params.h"
#include "model/colours.h"
#include "settings/layers.h"

namespace pelage {

CoatColour::CoatColour(const Scene& scene, const SceneAssets& assets, std::size_t object,
                       std::size_t layer, double time) {
  LayeredSettings settings = layeredSettings(scene, object);
  applyKeyframes(scene, object, time, settings);
  FurSettings& fur = settings.layers[layer];
  const bool coloured = assets[object].image != nullptr || hasColours(*assets[object].model);
  fur.colouring = inEffect(fur.colouring, coloured);
  const glsl::CoatParams coat =
      coatParams(fur, {.tint = settings.object.surface.tint.linear()}, 0, 1);
  fromSurface_ = fur.colouring == FurColouring::Surface;
  linear_ = fur.colouring == FurColouring::Gradient ? 0.5f * (coat.rootColour + coat.tipColour)
                                                    : coat.rootColour;
}

glm::vec3 CoatColour::srgbOf(const CoatSample& sample) const {
  glm::vec3 under = sample.surface;
  if (!fromSurface_ || linear_ != glm::vec3(1)) {
    under = glm::convertLinearToSRGB(fromSurface_ ? linear_ * Colour{under}.linear() : linear_);
  }
  return glm::vec3(sample.painted) + (1 - sample.painted.a) * under;
}

}  // namespace pelage
