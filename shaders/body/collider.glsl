// The distance to a body, near its surface. Collider builds it.
#include "body/blocks.h"

layout(std140, binding = kColliderBlock) uniform ColliderBlock { ColliderGrid grid; };
layout(binding = kColliderUnit) uniform sampler3D colliderField;

// The way out, not quite of unit length, and the signed distance in metres: negative inside.
// Beyond the band it is kColliderBand voxels, on either side.
vec4 colliderAt(vec3 position) {
  vec3 inVoxels = clamp((position - grid.origin) / grid.voxel, vec3(0.5), vec3(grid.used) - 0.5);
  vec4 field = textureLod(colliderField, inVoxels / float(grid.side), 0.0);
  return vec4(field.xyz, field.w * grid.voxel);
}
