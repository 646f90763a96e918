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
  uint covers[];  // see body/dyed_cover.h
};

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 vertexNormal;
layout(location = 2) out vec2 uv;
layout(location = 3) out vec4 colourAndCover;
layout(location = 5) out vec4 dye;  // linear and premultiplied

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
  uint cover = covers[gl_VertexID];
  colourAndCover = vec4(rootColour * rootColour, uintBitsToFloat(cover));
  dye = vec4(0);
  if (cover >> 31 != 0) {
    vec4 painted = vec4((uvec4(cover) >> uvec4(0, 6, 12, 18)) & 63u) / 63.0;
    dye = vec4(linearFromSrgb(painted.rgb), 1) * painted.a;
    colourAndCover.a = float((cover >> 24) & 127u) / 126.0;
  }
#ifdef DETAILED
  // A model that has none binds a single one.
  secondUvAndAlpha = vec3(secondUvs[min(gl_VertexID, secondUvs.length() - 1)],
                          unpackUnorm4x8(vertices[gl_VertexID].colour).a);
#endif
  gl_Position = view.clipFromWorld * vec4(position, 1);
}
