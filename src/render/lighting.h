#pragma once

#include "core/bounds.h"
#include "gpu/texture.h"
#include "render/light.h"
#include "settings/settings.h"

namespace pelage {

struct Environment;
class LightVolume;
class ShadowMap;

// The light that the settings describe, with no shadows yet.
glsl::Light describeLight(const Settings& settings, const Bounds& subject,
                          const Environment* environment = nullptr);

// Sets the range of the radiance that strands may have, where unit irradiance gives at most `peak`.
void makeRoomForStrands(glsl::Light& light, float peak);

// Whether an environment's brightest light takes the sun's place.
inline bool environmentGivesKey(const Settings& settings) {
  return settings.sun.intensity == 0;
}

// The light of one exposure, with the maps that the shaders of render read.
// A map is null until it has been drawn.
struct Lighting {
  glsl::Light block{};
  const ShadowMap* nearShadow = nullptr;
  const ShadowMap* farShadow = nullptr;
  const Texture* coatRanges = nullptr;
  const Texture* coatDepths = nullptr;
  const Texture* noise = nullptr;
  const Texture* nearCasters = nullptr;
  const Texture* farCasters = nullptr;
  const Texture* openFloor = nullptr;
  const LightVolume* volume = nullptr;
  const Texture* reflections = nullptr;
  const Texture* surroundings = nullptr;
};

// What a pass needs in order to draw: from where, and in what light.
struct ViewContext {
  glsl::View view;
  const Lighting& light;

  void bind() const;
};

}  // namespace pelage
