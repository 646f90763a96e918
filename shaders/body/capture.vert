// Morphs, skins and sways each vertex, and keeps the result for every later pass. Nothing is drawn.
#include "body/skin.glsl"

layout(std140, binding = kPassBlock) uniform CaptureBlock { CapturePass capture; };
layout(std430, binding = kPosedBuffer) writeonly buffer Posed { PosedVertex posed[]; };
layout(std430, binding = kNormalBuffer) writeonly buffer Normals { uint posedNormals[]; };
layout(std430, binding = kMotionBuffer) buffer Motions { VertexMotion motions[]; };

vec3 atMost(vec3 v, float most) { return v * min(1.0, most / max(length(v), 1e-20)); }

void recordMotion(vec3 position) {
  // More than a creature can do: keyframes that snap must not whip the fur.
  const float kFastest = 40.0;   // m/s
  const float kHardest = 300.0;  // m/s²
  VertexMotion last = motions[gl_VertexID];
  vec3 velocity = atMost((position - last.position.xyz) / capture.step, kFastest);
  vec3 acceleration = vec3(0);
  if (capture.step > 0.0) acceleration = atMost((velocity - last.velocity.xyz) / capture.step, kHardest);
  motions[gl_VertexID] = VertexMotion(vec4(position, 0), vec4(velocity, 0), vec4(acceleration, 0));
}

void main() {
  Skinned vertex = skinVertex(gl_VertexID);
#ifdef SWAYS
  applySway(gl_VertexID, vertex);
#endif
  posed[gl_VertexID] = PosedVertex(vertex.position, packSnorm3(unit(vertex.smoothNormal)));
  posedNormals[gl_VertexID] = packDirection(vertex.normal);
  if (capture.step != 0.0) recordMotion(vertex.position);
  gl_Position = vec4(0, 0, 0, 1);
}
