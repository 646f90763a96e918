// Draws the captured mesh.
#include "body/blocks.h"
#include "gpu/packing.glsl"
#include "render/view.glsl"

layout(std430, binding = kPosedBuffer) readonly buffer Posed {
  PosedVertex posed[];
};
layout(std430, binding = kNormalBuffer) readonly buffer Normals {
  uint posedNormals[];
};
layout(std430, binding = kVertexBuffer) readonly buffer Vertices {
  BindVertex vertices[];
};
layout(std430, binding = kCoverBuffer) readonly buffer Cover {
  float covers[];
};

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 vertexNormal;
layout(location = 2) out vec2 uv;
layout(location = 3) out vec4 colourAndCover;

#ifdef DETAILED
layout(std430, binding = kSecondUvBuffer) readonly buffer SecondUvs {
  vec2 secondUvs[];
};
layout(location = 4) out vec3 secondUvAndAlpha;
#endif

void main() {
  position = posed[gl_VertexID].position;
  vertexNormal = unpackDirection(posedNormals[gl_VertexID]);
  uv = vertices[gl_VertexID].uv;
  vec3 rootColour = unpackUnorm4x8(vertices[gl_VertexID].colour).rgb;
  colourAndCover = vec4(rootColour * rootColour, covers[gl_VertexID]);
#ifdef DETAILED
  // A model that has none binds a single one.
  secondUvAndAlpha = vec3(secondUvs[min(gl_VertexID, secondUvs.length() - 1)],
                          unpackUnorm4x8(vertices[gl_VertexID].colour).a);
#endif
  gl_Position = view.clipFromWorld * vec4(position, 1);
}
