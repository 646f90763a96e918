// Morphs and skins a vertex.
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

layout(std430, binding = kVertexBuffer) readonly buffer Vertices { BindVertex vertices[]; };
layout(std430, binding = kInfluenceBuffer) readonly buffer Influences { Influence influences[]; };
layout(std430, binding = kJointBuffer) readonly buffer Joints { mat3x4 stageFromBindRows[]; };
layout(std430, binding = kMorphBuffer) readonly buffer Morphs { Morph morphs[]; };
layout(std430, binding = kMorphWeightBuffer) readonly buffer Weights { float morphWeights[]; };

// On stage. The normals are of any length.
struct Skinned {
  vec3 position;
  vec3 normal;
  vec3 smoothNormal;
  mat3 stageFromBind;
};

// The inverse transpose, but for its scale.
mat3 normalMatrix(mat3 m) {
  m *= 1.0 / max(length(m[0]) + length(m[1]) + length(m[2]), 1e-30);
  mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  return dot(m[0], cofactors[0]) < 0.0 ? -cofactors : cofactors;
}

Skinned skinVertex(int index) {
  BindVertex vertex = vertices[index];
  uint influenceEnd = vertices[index + 1].influenceStart;
  uint morphEnd = vertices[index + 1].morphStart;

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
  mat3 stageFromBind = transpose(mat3(rows));
  mat3 turnNormal = normalMatrix(stageFromBind);
  return Skinned(vec4(position, 1) * rows, turnNormal * (vertex.normal + turn),
                 turnNormal * (unpackDirection(vertex.smoothNormal) + turn), stageFromBind);
}
