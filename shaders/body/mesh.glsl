// The captured mesh.
#include "body/blocks.h"
#include "gpu/packing.glsl"

layout(std430, binding = kPosedBuffer) readonly buffer Posed { PosedVertex posed[]; };
layout(std430, binding = kTriangleBuffer) readonly buffer Triangles { uint corners[]; };

uvec3 triangleCorners(uint triangle) {
  return uvec3(corners[3 * triangle], corners[3 * triangle + 1], corners[3 * triangle + 2]);
}

// The weights of a triangle's corners, from the second's and the third's in 16 bits each.
vec3 cornerWeights(uint packedWeights) {
  vec2 b = unpackUnorm2x16(packedWeights);
  return vec3(1.0 - b.x - b.y, b);
}
