// The distance to a body, near its surface. Collider builds it.
#include "body/blocks.h"

layout(std140, binding = kColliderBlock) uniform ColliderBlock { ColliderGrid grid; };
layout(binding = kColliderUnit) uniform sampler3D colliderField;

// The way out, not quite of unit length, and the signed distance in metres: negative inside.
// Beyond the band it is kColliderBand voxels, on either side.
vec4 colliderAt(vec3 position) {
  vec3 at = min((position - grid.origin) * grid.perExtent, grid.lastVoxel);
  vec4 field = textureLod(colliderField, at, 0.0);
  return vec4(field.xyz, field.w * grid.voxel);
}
