#pragma once

#include <algorithm>
#include <cmath>

#include "settings/paint.h"

namespace pelage {

// Smoothstep from 0 to 1, with no branch.
inline float eased(float t) {
  t = 0.5f * (std::abs(std::min(t, 1.f)) + std::min(t, 1.f));
  return t * t * (3 - 2 * t);
}

// 1 over the distance in which a dab fades.
inline float fadeRate(const Dab& dab) {
  return 1 / (dab.radius * std::clamp(dab.falloff, 1e-6f, 1.f));
}

// The share of its strength that a dab has at a distance from its centre.
inline float dabFade(const Dab& dab, float distance) {
  return distance < dab.radius ? eased((dab.radius - distance) * fadeRate(dab)) : 0;
}

}  // namespace pelage
