// The distance to a body, near its surface. Collider builds it.
#include "body/blocks.h"

layout(std140, binding = kColliderBlock) uniform ColliderBlock { ColliderGrid grid; };
layout(binding = kColliderUnit) uniform sampler3D colliderField;

// The way out in the grid's axes, not quite of unit length, and the signed distance in voxels:
// negative inside. Beyond the band it is kColliderBand, on either side.
vec4 colliderAt(vec3 position) {
  vec3 at = vec4(position, 1) * mat3x4(grid.alongX, grid.alongY, grid.alongZ);
  return textureLod(colliderField, min(at, grid.lastVoxel), 0.0);
}

vec3 stageFromGrid(vec3 direction) {
  return mat3(grid.alongX.xyz, grid.alongY.xyz, grid.alongZ.xyz) * (grid.extent * direction);
}
