#pragma once

#include <span>

#include "grass/meadow.h"
#include "render/camera.h"
#include "render/film.h"
#include "render/light.h"
#include "render/noise.h"
#include "stage/actor.h"
#include "strands/opacity_map.h"

namespace pelage {

// A scene at one moment, with every body captured.
struct Moment {
  const Settings& settings;
  std::span<const Actor> actors;
  const Surroundings& around;
  double time = 0;  // s
  double lag = 0;   // s before the last step
  Camera camera;
  Meadow* meadow = nullptr;
};

// Draws moments. It owns everything whose size is the picture's.
class Painter {
 public:
  void expose(const Moment& moment, glm::ivec2 size, glm::vec2 jitter);
  const Texture& develop(const Settings& settings);
  const Texture& radiance() const { return film_.radiance(); }

 private:
  void castShadows(const Moment& moment);
  void castCoatShadows(const Moment& moment, const Bounds& boundsInSun);
  void drawSolids(const Moment& moment, const glsl::View& view, int samples);
  void emitStrands(const Moment& moment, const glsl::View& view);
  void drawRibbons();
  void exposeReference(const Moment& moment, glm::ivec2 size, glm::vec2 jitter);

  glsl::Light light_{};
  Noise noise_;
  ShadowMap nearShadow_, farShadow_;
  OpacityMap coatShadow_;
  Canvas canvas_;
  DepthPyramid pyramid_;
  Rasteriser rasteriser_;
  StrandList strands_;
  bool furred_ = false;  // some of those strands are fur
  Film film_;
};

}  // namespace pelage
