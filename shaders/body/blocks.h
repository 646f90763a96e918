#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

// Storage blocks. Those of the first group are also read by the fur.
const uint kPosedBuffer = 0;
const uint kTriangleBuffer = 1;
const uint kMotionBuffer = 2;
const uint kRestBuffer = 3;

const uint kVertexBuffer = 4;
const uint kInfluenceBuffer = 5;
const uint kJointBuffer = 6;
const uint kMorphBuffer = 7;
const uint kMorphWeightBuffer = 8;
const uint kCoverBuffer = 9;
const uint kNormalBuffer = 10;
const uint kSwayPaintBuffer = 11;
const uint kSurfelBuffer = 4;
const uint kNearestSurfelBuffer = 5;

// A vertex as the model has it, in bind space. The next vertex's starts end its lists.
struct BindVertex {
  vec3 position;
  uint influenceStart;
  vec3 normal;
  uint morphStart;
  vec2 uv;
  uint smoothNormal;  // octahedral
  uint colour;        // RGBA8, the colour channels as square roots
};

// A vertex as the capture leaves it, on stage.
struct PosedVertex {
  vec3 position;
  uint smoothNormal;  // packSnorm3
};

// How a vertex moved in the last step.
struct VertexMotion {
  vec4 position;
  vec4 velocity;      // m/s
  vec4 acceleration;  // m/s²
};

struct MotionPass {
  float step;  // see CaptureStep
  uint vertices;
  uint padding0, padding1;
};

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

// A cube of voxels round a body.
struct ColliderGrid {
  vec3 origin;  // m: the corner of the first voxel
  float voxel;  // m; 0 with no collider
  ivec3 used;   // voxels along each axis that hold anything
  int side;
  uint surfels;
  uint firstBald;  // surfels from here on lie on parts that grow no fur
  uint mirrored;
  uint stride;                  // only every so many surfels are used
  vec3 lastVoxel;               // the texture coordinates of the last in use
  float extent;                 // m: the side
  vec4 alongX, alongY, alongZ;  // the rows of texture-from-stage, which follows a rigid motion
};

const float kColliderBand = 2.0f;  // voxels each side of the surface that know its distance

SHARED_END
