#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

const uint kBaseColourUnit = 0;
const uint kNormalUnit = 1;
const uint kOcclusionUnit = 2;
const uint kEmissionUnit = 3;
const uint kMetallicRoughnessUnit = 4;
const uint kTransmissionUnit = 5;
const uint kPlacedMaps = 6;
// The base colour texture, with holes as clear black and the rest opaque. Its mipmaps hold the
// share that is solid, and that part's colour, premultiplied.
const uint kSolidUnit = 6;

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
  float normalScale;
  float occlusionStrength;
  float transmission;
  uint blended;
  uint secondUvMaps;  // a bit for each texture unit that the second UVs place
  uint backFaces;     // which side of a translucent surface is being drawn
  uint wet;           // an eye
  uint padding0, padding1, padding2;
  // Each texture's transform: the columns of its 2x2 matrix, and offsets in pairs.
  vec4 mapAxes[kPlacedMaps];
  vec4 mapOffsets[kPlacedMaps / 2];
};

const uint kSolidSurface = 0;
const uint kClothSurface = 1;

// What is more opaque than this is drawn with the solids, so that it needs no sorting.
const float kNearlyOpaque = 0.98f;

SHARED_END
