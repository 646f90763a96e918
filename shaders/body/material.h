#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

struct SurfaceMaterial {
  vec4 baseColour;
  vec3 emission;
  float roughness;
  vec3 undercoat;  // what the skin turns to under fur
  float undercoatShare;
  float metallic;
  float alphaCutoff;
  uint maps;        // a bit for each texture unit in use
  uint kind;        // SurfaceKind
  float coatDepth;  // optical depth of a full coat, straight down
  uint mirrored;    // the object is turned inside out by its scale
  uint padding0, padding1;
};

const uint kSolidSurface = 0;
const uint kClothSurface = 1;

const uint kBaseColourUnit = 0;
const uint kNormalUnit = 1;
const uint kOcclusionUnit = 2;
const uint kEmissionUnit = 3;

SHARED_END
