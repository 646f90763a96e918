#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "settings/scene_file.h"
#include "stage/stage.h"
#include "support/gpu_test.h"
#include "support/keys.h"

namespace pelage {

// One bald model about its own origin, with every other setting at its default.
inline Scene lone(const std::string& model, const Keys& keys) {
  Scene scene;
  scene.objects.push_back({.name = "it", .model = model});
  return sceneWith(
      scene,
      Keys{"fur.count=0", "model.centre=false", "render.shadow_size=256", "render.bloom=0"} + keys);
}

// The plain sine on a flag.
inline Keys plainFlag() {
  return {"sway.amplitude=0.2",        "sway.speed=3", "sway.frequency=4", "sway.direction=0,0,1",
          "sway.wave_direction=1,0,0", "sway.mask=u"};
}

inline Keys refinements() {
  return {"sway.noise=0.6", "sway.wind=0.8", "sway.ripple=0.2",
          "sway.lean=0.5",  "sway.sag=4",    "wind.strength=6"};
}

// An object's vertices, read back from the shader with and without the sway.
struct Swaying {
  std::shared_ptr<const Model> model;
  SurfaceData rest, now;
  Bounds bounds;

  Swaying(const Scene& scene, double time, std::size_t object = 0) {
    Stage stage(scene);
    stage.seek(time);
    model = stage.assets()[object].model;
    now = stage.readSurface(object);
    bounds = stage.bounds(object);
    stage.update(sceneWith(scene, {"sway.amplitude=0"}));
    rest = stage.readSurface(object);
  }
  std::size_t size() const { return now.positions.size(); }
  glm::vec3 offset(std::size_t v) const { return now.positions[v] - rest.positions[v]; }
  // The largest of `measure` over the vertices. A NaN is larger than anything.
  float worst(const std::function<float(std::size_t)>& measure) const {
    float most = 0;
    for (std::size_t v = 0; v < size(); ++v) {
      const float value = measure(v);
      most = std::isnan(value) ? INFINITY : std::max(most, value);
    }
    return most;
  }
};

inline float farthestApart(const SurfaceData& a, const SurfaceData& b) {
  float most = 0;
  for (std::size_t v = 0; v < a.positions.size(); ++v) {
    most = std::max(most, glm::distance(a.positions[v], b.positions[v]));
  }
  return most;
}

}  // namespace pelage
