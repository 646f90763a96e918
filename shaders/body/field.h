#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

// Storage blocks of the kernels that build a field, after the mesh's.
const uint kSurfelBuffer = 4;
const uint kSurfelPlaneBuffer = 5;
const uint kNearestBuffer = 6;

const uint kBodyFieldUnit = 0;
const uint kObstacleFieldUnit = 1;

const float kFieldBand = 2.0f;  // voxels each side of the surface that know its distance
const ivec3 kFieldGroup = ivec3(8, 4, 4);

// Where a signed distance field is on stage.
struct FieldPlace {
  vec4 alongX, alongY, alongZ;  // the rows of texture-from-stage, which follows a rigid motion
  vec3 lastVoxel;               // the texture coordinates of the last in use
  float voxel;                  // m; 0 with no field
  vec3 extent;                  // m: the texture's sides
  uint padding0;
  ivec3 used;  // voxels along each axis
  uint padding1;
};

// What a layer's strands collide with.
struct ColliderFields {
  FieldPlace body;       // the one that they grow on
  FieldPlace obstacles;  // all others within their reach
};

// One mesh, on its way into a field.
struct FieldPass {
  vec3 origin;  // m: the corner of the first voxel
  float voxel;  // m
  ivec3 used;
  uint mirrored;
  vec3 outside;  // in voxels: the side of a sheet that faces this point is its outside
  uint sheet;
  uint count;      // of surfels or triangles
  uint firstBald;  // surfels from here on lie on parts that grow no fur
  uint threadsATriangle;
  uint merges;    // with what the field already holds
  uint firstKey;  // where its parts of the scratch buffers start
  uint firstPlane;
  uint padding0, padding1;
};

SHARED_END
