#pragma once

#include <cmath>

#include "settings/presets.h"
#include "settings/table.h"

namespace pelage {

// Format 1 had -ln(1 - 0.99 m^2) of paler pigments, where Principled Hair has -ln(1 - m). This
// keeps the green of a coat's colour.
inline float melaninFromFormat1(float melanin) {
  return 1 - std::pow(1 - 0.99f * melanin * melanin, 0.93f);
}

// A preset was fitted only to the model's size. The bear has since been retuned.
inline PresetValues presetValuesInFormat1(const std::string& name, float modelSize) {
  PresetValues values = plainPresetValues(name, modelSize);
  if (name == "bear") {
    values[&settingNamed("fur.melanin")] = melaninFromFormat1(0.7f);
    values[&settingNamed("fur.tip_lightness")] = 0.45f;
  }
  return values;
}

// Writes out each default that has changed since scene format 1, so that a scene read from such a
// file keeps its coat, its paint and its motion.
inline void migrateFromFormat1(Scene& scene) {
  // Every part was shown and counted, and size and place went by the pose at time 0.
  scene.settings.model.guess = false;
  scene.settings.fur.melanin = melaninFromFormat1(scene.settings.fur.melanin);
  // Fur passed through other objects, and users laid copies of a model over each other for layers.
  if (scene.objects.size() > 1) scene.settings.surface.collide = false;
}

}  // namespace pelage
