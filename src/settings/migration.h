#pragma once

#include "settings/scene.h"

namespace pelage {

// Writes out each default that has changed since scene format 1, so that a scene read from such a
// file keeps its coat, its paint and its motion.
inline void migrateFromFormat1(Scene& scene) {
  // Every part was shown and counted, and size and place went by the pose at time 0.
  scene.settings.model.guess = false;
  // Fur passed through other objects, and users laid copies of a model over each other for layers.
  if (scene.objects.size() > 1) scene.settings.surface.collide = false;
}

}  // namespace pelage
