// Signed distance fields, valid near the surface. FieldBuilder makes them.
#include "body/field.h"

layout(std140, binding = kColliderBlock) uniform ColliderBlock { ColliderFields fields; };
layout(binding = kBodyFieldUnit) uniform sampler3D bodyField;
layout(binding = kObstacleFieldUnit) uniform sampler3D obstacleField;

// The gradient in the grid's axes, not quite of unit length, and the signed distance in voxels:
// negative inside. Beyond the band it is kFieldBand, on either side.
vec4 fieldAt(sampler3D field, FieldPlace place, vec3 position) {
  vec3 at = vec4(position, 1) * mat3x4(place.alongX, place.alongY, place.alongZ);
  return textureLod(field, min(at, place.lastVoxel), 0.0);
}

vec3 stageFromGrid(FieldPlace place, vec3 direction) {
  return mat3(place.alongX.xyz, place.alongY.xyz, place.alongZ.xyz) * (place.extent * direction);
}
