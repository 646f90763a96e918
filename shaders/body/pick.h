#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

const uint kPickBuffer = 5;
const uint kPickHits = 128;

struct PickPass {
  vec3 origin;
  uint triangles;
  vec3 direction;
  uint padding;
};

struct PickHit {
  vec3 weights;
  uint triangle;
  float distance;  // m
  uint padding0, padding1, padding2;
};

// A ring of the hits that were the nearest yet when they were found. The nearest of all is among
// the last to be added.
struct PickResults {
  PickHit hits[kPickHits];
  uint count;
  uint nearness;  // the bits of the least distance, inverted so that 0 is none
  uint padding0, padding1;
};

SHARED_END
