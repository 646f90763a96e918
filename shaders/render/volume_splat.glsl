// Sums skin and fur into voxels, as integers so that the order does not matter. Each voxel has the
// skin's vector area, and the cross-section of skin and fur from the average side, in voxel faces.
#include "render/volume.glsl"

layout(std430, binding = kMatterBuffer) restrict buffer Matter { int matter[]; };

const float kMatterSteps = 16384.0;

uint matterSlot(ivec3 voxel, int cell) {
  voxel.z += cell * volume.side;
  return kMatterWords * uint((voxel.z * volume.side + voxel.y) * volume.side + voxel.x);
}

// Shared among the eight voxels round it, so that it moves smoothly. Areas are in m².
void splatMatter(vec3 position, vec3 vectorArea, float crossSection) {
  const float kMostAtOnce = 1e6;  // steps: leaves room for the sum
  vec3 at = (position - volume.origin) / volume.voxel - 0.5;
  if (!all(greaterThanEqual(at, vec3(0))) || !all(lessThan(at, vec3(volume.used - 1)))) return;
  vec4 whole = vec4(vectorArea, crossSection) * (kMatterSteps / square(volume.voxel));
  whole = clamp(whole, -kMostAtOnce, kMostAtOnce);
  for (int i = 0; i < 8; ++i) {
    ivec3 corner = ivec3(i & 1, (i >> 1) & 1, i >> 2);
    vec3 shares = mix(1.0 - fract(at), fract(at), bvec3(corner));
    vec4 part = shares.x * shares.y * shares.z * whole;
    uint slot = matterSlot(ivec3(at) + corner, volume.cell);
    atomicAdd(matter[slot + 3], nearestInt(part.w));
    if (vectorArea == vec3(0)) continue;
    for (int axis = 0; axis < 3; ++axis) atomicAdd(matter[slot + axis], nearestInt(part[axis]));
  }
}
