#pragma once

#include "gpu/shared.h"

SHARED_BEGIN

const int kArrowsASide = 25;
const int kArrowCorners = 12;  // a shaft and a head
const int kBoxCorners = 72;    // twelve strokes

struct BoxPass {
  vec4 lowest, highest;
};

struct ArrowsPass {
  vec3 centre;    // m, on the lattice
  float spacing;  // m
};

struct WhiskersPass {
  float reach;  // m
  int stride;   // vertices from one to the next
  int padding0, padding1;
};

SHARED_END
