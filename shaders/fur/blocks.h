#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

// Storage blocks, between the body's and the batch's.
const uint kRootBuffer = 4;
const uint kDirectionBuffer = 5;
const uint kSwingBuffer = 6;
const uint kSampleBuffer = 12;
const uint kSampleColourBuffer = 13;

// The order of strands: see groom/root.h.
const uint kPatchBits = 11;
const uint kRun = 32;
const uint kUnitRootLength = 128;
const float kUncut = 2.0f;         // as in groom/root.h
const float kPaintedCurl = 0.16f;  // what the curl brush adds to fur.curl at most

const uint kColourFromSurface = 0;
const uint kColourFromGradient = 1;
const uint kColourFromMelanin = 2;

const int kRampSteps = 32;

// The values of FurView that marks.vert draws.
const uint kViewSpline = 0;
const uint kViewRoots = 2;
const uint kViewPoints = 3;
const uint kViewLinks = 4;
const uint kViewDensity = 5;
const uint kViewLength = 6;
const int kMarkedSegments = 18;

// A coat's settings, in metres, seconds and radians, with linear colours.
struct CoatParams {
  float fullLength;
  float lengthVariation;
  float width;
  uint seed;
  float lean;
  float bend;
  float scruff;
  float restScale;  // metres in one of the model's units
  float clump;
  float clumpSize;
  float tuft;
  float tuftSize;
  float curl;
  float frizz;
  float guard;
  float guardLength;
  float guardWidth;
  float gravity;
  float firmness;  // the spring's pull at a right angle, in Earth gravities
  float dampingRatio;
  float drag;  // 1/s
  uint collide;
  uint hasGround;
  uint mirrored;
  vec3 rootColour;
  uint colouring;
  vec3 tipColour;
  float tipLightness;
  float strandVariation;
  float clumpVariation;
  float roughness;
  float shine;
  uint plain;
  float depth;  // optical depth of a full coat, straight down
  uint selfShadow;
  float radialRoughness;
  float grey;
  uint hasRamp;
  uint styled;       // the roots have styles: see paint.glsl
  float variance;    // of the fibre's R lobe, along it
  float absorption;  // log2, in one square pass through a fibre, over its colour's log2 squared
  uint padding0, padding1, padding2;
  vec4 rampSums[kRampSteps + 1];  // fur.ramp, premultiplied and integrated from the root
};

// One dispatch over a chunk of a coat. Strands count from the chunk's first.
struct CoatPass {
  uint firstId;  // of the chunk
  uint first;    // strands from here
  uint end;      // up to here
  uint ranks;    // strands a patch in that range
  float stepSeconds;
  float lagSteps;       // how long before the last step to draw
  float perCount;       // 1 over the strands of the whole coat
  uint firstUnsettled;  // the id from which strands have no state yet
  uint snapped;         // the pose has changed discontinuously in this step
  uint view;            // FurView
  uint padding0, padding1;
};

SHARED_END
