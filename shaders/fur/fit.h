// What tools/fit-light asks of the shaders.
#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

const uint kFitBlock = kColliderBlock;  // which lighting does not use
const uint kFitInputBuffer = 12;
const uint kFitOutputBuffer = 13;
const uint kFitRow = 19;  // vectors for each sample

struct FitPass {
  uint points;  // a span
  uint samples;
  float colour;  // of the grey coat whose radiance is reported, to check the tool's own sums
  uint padding;
};

// A point that a ray from the eye has met.
struct FitSample {
  vec3 position;  // these three are of skin
  float coatDepth;
  vec3 normal;
  int slot;  // these three of a span; -1 on skin
  float t;
  float random;
  vec2 padding;
};

SHARED_END
