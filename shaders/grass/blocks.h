#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

// The meadow is layers of square tiles, fixed in the world. Each layer is half as dense as the one
// before and is drawn twice as far from the eye. A group of threads grows one tile, of 16 plants.
const uint kGrassLayers = 8;
const uint kBladesATile = kLineGroup;
const uint kBladesAPlant = 8;
const float kDensestLayer = 256.0f;  // blades a square metre
const float kLongestBlade = 3.5f;    // grass heights: no part of a plant is farther from its foot
const float kMostWidening = 12.0f;   // of far blades

// Nearer plants are drawn by the hardware, as strips whose end vertices are doubled.
const float kNearGrass = 3.5f;  // m
const uint kNearSegments = 6;
const uint kNearVertices = 2 * kNearSegments + 4;

const uint kNearBladeBuffer = 2;
const uint kNearDrawBuffer = 3;
const uint kTrampleUnit = 6;
const float kTrampleTicks = 240.0f;  // a second

struct MeadowBlock {
  vec3 lush;
  float height;  // m
  vec3 dry;
  float width;  // m
  float seeds;  // shares of the plants
  float flowers;
  float hills;     // m
  float level;     // m from the origin within which the ground is flat
  float thinning;  // m from the eye at which the densest layer ends
  float reach;     // m from the eye at which the last blades end
  uint now;        // ticks
  float recovery;  // ticks
};

// The tiles of one layer that lie toward where the camera looks.
struct GrassWindow {
  ivec2 first;
  uint across;
  uint start;    // its first tile's place among those of all layers
  float tile;    // m a side
  float radius;  // m from the eye at which this layer ends
  uint padding0, padding1;
};

struct GrassPass {
  GrassWindow windows[kGrassLayers];
  uint firstTile;
  uint padding0, padding1, padding2;
};

// A near blade, posed and lit.
struct NearBlade {
  vec3 root;
  float width;
  vec4 links[3];  // with the direction across the blade in their fourth lanes
  uvec4 colours;
  float strandWidth;  // of the strand that it becomes; negative if that one's sides are swapped
  float strandShare;  // how far it has become that strand
  uint padding0, padding1;
};

// GL's DrawArraysIndirectCommand.
struct NearDraw {
  uint vertices, instances, firstVertex, firstInstance;
};

SHARED_END

#ifndef __cplusplus
layout(std140, binding = kObjectBlock) uniform MeadowUniforms {
  MeadowBlock meadow;
};
#endif
