// Morphs, skins and sways each vertex, and keeps the result for every later pass. Nothing is drawn.
#include "body/skin.glsl"

layout(std430, binding = kPosedBuffer) writeonly buffer Posed { PosedVertex posed[]; };
layout(std430, binding = kNormalBuffer) writeonly buffer Normals { uint posedNormals[]; };

void main() {
  Skinned vertex = skinVertex(gl_VertexID);
#ifdef SWAYS
  applySway(gl_VertexID, vertex);
#endif
  posed[gl_VertexID] = PosedVertex(vertex.position, packSnorm3(unit(vertex.smoothNormal)));
  posedNormals[gl_VertexID] = packDirection(vertex.normal);
  gl_Position = vec4(0, 0, 0, 1);
}
