// The terrain's shape and the grass's height, density and colour, shared by blades and ground.
// The shapes and colours are chosen by eye.
#include "gpu/math.glsl"
#include "grass/blocks.h"
#include "render/noise.glsl"

struct Ground {
  float height;
  vec3 normal;
};

// Bounds on groundAt(), for each metre of meadow.hills: its height, and its curvature in 1/m.
const float kHighestSwell = 2.6;
const float kSharpestBend = 0.003;

// Swells from 70 m to 900 m long, on the sides of a shallow bowl whose floor is exactly y = 0.
Ground groundAt(vec2 p) {
  const mat4x2 kShort = mat4x2(0.083, 0.031, -0.024, 0.061, 0.037, -0.029, 0.011, 0.033);  // rad/m
  const mat4x2 kLong = mat4x2(0.021, 0.007, -0.009, 0.0135, 0.0082, 0.0049, -0.0023, 0.0066);
  const vec4 kShortHeights = vec4(0.07, 0.12, 0.17, 0.2);
  const vec4 kLongHeights = vec4(0.36, 0.45, 0.4, 0.5);
  const float kBowlSide = 170.0;  // m
  const float kMeanSwell = 0.3;
  const float kBowlKnee = 0.15;  // the rise is x² / (this + x²), at x sides beyond the level ground
  vec4 a = p * kShort + vec4(1.0, 4.2, 2.6, 0.3);
  vec4 b = p * kLong + vec4(5.1, 0.9, 3.3, 2.0);
  float swell = kMeanSwell + dot(kShortHeights, sin(a)) + dot(kLongHeights, sin(b));
  vec2 swellSlope = kShort * (kShortHeights * cos(a)) + kLong * (kLongHeights * cos(b));

  float beyond = max(length(p) - meadow.level, 0.0) / kBowlSide;
  float perSpread = 1.0 / (kBowlKnee + beyond * beyond);
  float rise = beyond * beyond * perSpread;
  vec2 riseSlope = unit(p) * (2.0 * kBowlKnee * beyond * square(perSpread) / kBowlSide);
  vec2 slope = meadow.hills * (rise * swellSlope + swell * riseSlope);
  return Ground(meadow.hills * rise * swell, normalize(vec3(-slope.x, 1, -slope.y)));
}

// How much wider blades are at a distance, to make up in part for those left out.
float wideningAt(float away) {
  const float kOnset = 1.25;  // widening starts at about meadow.thinning over this
  const float kPower = 0.33;  // far off, width grows as distance to twice this power
  return min(pow(1.0 + square(kOnset * away / meadow.thinning), kPower), kMostWidening);
}

// About how many blades a level ray meets in a metre, at a distance from the eye.
float bladesMet(float away) {
  // The layers' densities halve, so near the eye they add up to twice the densest. Farther off
  // their sum falls as 1 / distance. About half of a blade's width faces the ray.
  float density = kDensestLayer * min(1.5 * meadow.thinning / away, 2.0);
  return 0.5 * density * meadow.width * wideningAt(away);
}

// The tiles of noise that give drifts across the field, and tussocks.
const float kDriftTile = 110.0;   // m
const float kTussockTile = 17.0;  // grass heights

vec2 driftUv(vec2 p) { return p / kDriftTile; }
// Rotated, so that the two tilings do not line up.
vec2 tussockUv(vec2 p) { return mat2(0.8, 0.6, -0.6, 0.8) * p / (kTussockTile * meadow.height); }

// Of the top of the grass, in grass heights: from 0.3 to 1.5.
float swardHeight(vec4 drift, vec4 tussock) {
  return clamp(0.9 + 1.5 * (tussock.a - 0.5) + 1.1 * (drift.g - 0.5), 0.3, 1.5);
}

float dryness(vec4 drift, vec4 tussock) {
  return smoothstep(0.3, 0.9, drift.r + 0.45 * (tussock.r - 0.5));
}

// `along` runs from the root to the tip, which dries first.
vec3 grassAlbedo(float dry, float along) {
  const float kRootDries = 0.3, kTipDriesMore = 0.55;
  const float kLushTip = 0.16;  // how dry even a lush blade's tip is
  return mix(meadow.lush, meadow.dry,
             saturate(dry * (kRootDries + kTipDriesMore * along) + kLushTip * along * along));
}
