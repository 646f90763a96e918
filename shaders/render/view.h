#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

// A camera, or the sun's parallel view. View space has X right, Y down and Z ahead, in metres.
struct View {
  mat4 clipFromWorld;
  vec3 eye;
  float focal;  // pixels a metre: one metre ahead, or anywhere in a parallel view
  vec3 right;
  float nearPlane;
  vec3 down;
  float range;  // depth of a parallel view; 0 in perspective
  vec3 ahead;
  float time;   // s on the stage's clock
  vec2 size;    // pixels
  vec2 centre;  // the pixel that `ahead` points at
};

SHARED_END
