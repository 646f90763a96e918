// Morphs and skins each vertex, and keeps the result for every later pass. Nothing is drawn.
#include "body/blocks.h"
#include "gpu/packing.glsl"

struct Influence {
  uint joint;
  float weight;
};
struct Morph {
  vec3 position;
  uint target;
  vec3 normal;
};

layout(std140, binding = kPassBlock) uniform CaptureBlock { CapturePass capture; };
layout(std430, binding = kVertexBuffer) readonly buffer Vertices { BindVertex vertices[]; };
layout(std430, binding = kInfluenceBuffer) readonly buffer Influences { Influence influences[]; };
layout(std430, binding = kJointBuffer) readonly buffer Joints { mat3x4 stageFromBindRows[]; };
layout(std430, binding = kMorphBuffer) readonly buffer Morphs { Morph morphs[]; };
layout(std430, binding = kMorphWeightBuffer) readonly buffer Weights { float morphWeights[]; };
layout(std430, binding = kPosedBuffer) writeonly buffer Posed { PosedVertex posed[]; };
layout(std430, binding = kNormalBuffer) writeonly buffer Normals { uint posedNormals[]; };
layout(std430, binding = kMotionBuffer) buffer Motions { VertexMotion motions[]; };

// The inverse transpose, but for its scale.
mat3 normalMatrix(mat3 m) {
  m *= 1.0 / max(length(m[0]) + length(m[1]) + length(m[2]), 1e-30);
  mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  return dot(m[0], cofactors[0]) < 0.0 ? -cofactors : cofactors;
}

vec3 atMost(vec3 v, float most) { return v * min(1.0, most / max(length(v), 1e-20)); }

void recordMotion(vec3 position) {
  // More than a creature can do: keyframes that snap must not whip the fur.
  const float kFastest = 40.0;   // m/s
  const float kHardest = 300.0;  // m/s²
  VertexMotion last = motions[gl_VertexID];
  vec3 velocity = atMost((position - last.position) / capture.step, kFastest);
  vec3 acceleration = vec3(0);
  if (capture.step > 0.0) acceleration = atMost((velocity - last.exactVelocity) / capture.step, kHardest);
  motions[gl_VertexID] =
      VertexMotion(position, packShared(velocity), velocity, packShared(0.5 * acceleration));
}

void main() {
  BindVertex vertex = vertices[gl_VertexID];
  uint influenceEnd = vertices[gl_VertexID + 1].influenceStart;
  uint morphEnd = vertices[gl_VertexID + 1].morphStart;

  vec3 position = vertex.position;
  vec3 turn = vec3(0);
  for (uint i = vertex.morphStart; i < morphEnd; ++i) {
    float weight = morphWeights[morphs[i].target];
    position += weight * morphs[i].position;
    turn += weight * morphs[i].normal;
  }

  mat3x4 rows = mat3x4(0);
  for (uint i = vertex.influenceStart; i < influenceEnd; ++i) {
    rows += influences[i].weight * stageFromBindRows[influences[i].joint];
  }
  position = vec4(position, 1) * rows;
  mat3 turnNormal = normalMatrix(transpose(mat3(rows)));
  vec3 normal = turnNormal * (vertex.normal + turn);
  vec3 smoothNormal = turnNormal * (unpackDirection(vertex.smoothNormal) + turn);

  posed[gl_VertexID] = PosedVertex(position, packDirection(smoothNormal));
  posedNormals[gl_VertexID] = packDirection(normal);
  if (capture.step != 0.0) recordMotion(position);
  gl_Position = vec4(0, 0, 0, 1);
}
