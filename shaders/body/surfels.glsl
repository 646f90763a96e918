// Points spread evenly over a body, from which its collider is built.
#include "body/mesh.glsl"

struct Surfel {
  uint triangle;
  uint weights;
  vec2 unused;
  vec4 plane;  // in voxels: the outward normal, and minus its dot with the point
};

layout(std140, binding = kColliderBlock) uniform ColliderBlock { ColliderGrid grid; };
layout(std430, binding = kSurfelBuffer) buffer Surfels { Surfel surfels[]; };
// Each voxel's nearest surfel on furred parts and on bald ones: the squared distance above the
// index. Armour is sunk into skin, so a voxel can be outside the one and inside the other.
layout(std430, binding = kNearestSurfelBuffer) buffer Nearest { uint nearest[]; };

const uint kSurfelBits = 20;
const uint kNoSurfel = 0xffffffffu;
const uint kNoSurfelNow = kNoSurfel - 1u;  // but the field still has the last one's distance

uint voxelSlot(ivec3 voxel) {
  return 2u * uint((voxel.z * grid.side + voxel.y) * grid.side + voxel.x);
}
