#pragma once

#include "core/bounds.h"
#include "gpu/texture.h"
#include "render/light.h"
#include "settings/settings.h"

namespace pelage {

// The light that the settings describe, with no shadows yet.
glsl::Light describeLight(const Settings& settings, const Bounds& subject);

// The light of one exposure, with the maps that render/shadow.glsl and render/noise.glsl read.
// A map is null until it has been drawn.
struct Lighting {
  glsl::Light block{};
  const Texture* nearShadow = nullptr;
  const Texture* farShadow = nullptr;
  const Texture* coatRanges = nullptr;
  const Texture* coatDepths = nullptr;
  const Texture* noise = nullptr;
};

// What a pass needs in order to draw: from where, and in what light.
struct ViewContext {
  glsl::View view;
  const Lighting& light;

  void bind() const;
};

}  // namespace pelage
