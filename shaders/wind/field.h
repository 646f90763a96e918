#pragma once

#include "gpu/shared.h"

SHARED_BEGIN

// Four plane waves, one in each lane: sin(x * p.x + y * p.y + z * p.z + phase).
struct PlaneWaves {
  vec4 x, y, z;  // rad/m
  vec4 phase;    // rad
  vec4 weight;
};

struct WindBlock {
  PlaneWaves swell;  // broad lulls and surges
  PlaneWaves gust;
  PlaneWaves eddy;
  vec3 heading;    // unit and level: where the wind blows to
  float strength;  // m/s
  vec3 puffCentre;
  float gusts;  // share of the strength by which gusts raise and lower it
  vec3 puffVelocity;
  float puffFalloff;  // 1 / radius²
};

SHARED_END
