#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

const int kLargestVolume = 64;  // voxels, along a body's longest side
const int kLevelsAPass = 4;     // of a cube's mipmaps, which a group of threads makes on its own
const int kVolumeGroup = 1 << (kLevelsAPass - 1);

// A light volume holds these, stacked along Z. The share of a light that is "seen" is that which
// passes solids, times exp(-optical depth of fur / kFurPenetration). "Glow" is the irradiance on
// the skin and fur that cones from the voxel meet, times the share of them that meets any.
const int kFillSlabs = 4;   // how much of each fill light is seen, four to a slab
const int kKeySlab = 4;     // the key's share past solids, and through fur; fur here, and near here
const int kOpenSlab = 5;    // for a surface: the share of the fills that is seen, and of the key
const int kAroundSlab = 6;  // the glow all round; the share of the directions that is not sky
const int kFacingSlab = 7;  // the same for a surface
const int kVolumeSlabs = 8;

// Most light that meets a fibre goes on forward, so it gets about this many times as deep as a ray.
const float kFurPenetration = 3.0f;

const uint kBounceCones = 8;
const uint kFloorGroup = 4;  // texels a side

const uint kMatterBuffer = 12;
const uint kMatterWords = 4;  // a voxel: see volume_splat.glsl
const uint kMatterUnit = 0;
const uint kGlowUnit = 1;

struct VolumePlace {
  vec3 origin;  // m: the corner of the first voxel
  float voxel;  // m; 0 with no volume
  ivec3 used;
  int side;         // of its cubes of matter and glow
  vec3 perSize;     // 1 over the texels across the atlas, up it, and through one slab
  int cell;         // of its atlas
  int firstColumn;  // of its slabs there
  int padding0, padding1, padding2;
};

const int kVolumesAnAtlas = 64;  // of the smallest, they fill the 2048 texels that GL promises

struct VolumePlaces {
  VolumePlace cells[kVolumesAnAtlas];
  vec3 perCubes;  // 1 over the texels along each side of the textures of matter and glow
  int count;
};

// A mesh's surfels, going into a volume.
struct SkinSplat {
  float areaEach;  // at rest, in the model's units; negative if the mesh is mirrored
  uint count;
  uint stride;
  uint padding;
};

// The part of the floor that each volume of an atlas shades: its centre, and 1 over its reach.
struct FloorPatches {
  vec4 areas[kVolumesAnAtlas];
};

SHARED_END
