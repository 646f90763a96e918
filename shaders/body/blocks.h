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
const uint kSecondUvBuffer = 12;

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
  vec4 velocity;      // m/s
  vec4 acceleration;  // m/s²
  vec4 position;
  vec4 expected;  // after a discontinuity: where it would have been without one
};

struct MotionPass {
  float stepSeconds;
  uint vertices;
  uint padding0, padding1;
};

SHARED_END
