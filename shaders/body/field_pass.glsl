// For the kernels that build a field. A splat offers pieces of the surface to the voxels round
// them, which keep the nearest; a resolve turns that into a distance, and clears it.
#include "body/field.h"
#include "body/mesh.glsl"

layout(std140, binding = kPassBlock) uniform FieldBlock { FieldPass pass; };
// Two keys a voxel. A key is a piece's distance above its index, so the least is the nearest.
layout(std430, binding = kNearestBuffer) restrict buffer Nearest { uint nearest[]; };

const uint kNoKey = 0xffffffffu;
const float kSplatReach = kFieldBand + 0.2;  // voxels: a surfel stands for the skin beside it too
const vec4 kAir = vec4(0, 0, 0, kFieldBand);

uint keySlot(ivec3 voxel) {
  return pass.firstKey + 2u * uint((voxel.z * pass.used.y + voxel.y) * pass.used.x + voxel.x);
}

mat3 cornersOnStage(uint triangle) {
  uvec3 corner = triangleCorners(triangle);
  return mat3(posed[corner.x].position, posed[corner.y].position, posed[corner.z].position);
}

vec3 inVoxels(vec3 onStage) { return (onStage - pass.origin) / pass.voxel; }
