// For a kernel that writes one level of an atlas's cubes, a thread a voxel, with the mipmaps after.
#include "render/volume.h"

layout(local_size_x = kVolumeGroup, local_size_y = kVolumeGroup, local_size_z = kVolumeGroup) in;
layout(binding = 0, rgba16f) writeonly uniform image3D levels[kLevelsAPass];

shared vec4 groupVoxels[kVolumeGroup][kVolumeGroup][kVolumeGroup];

int cellOfGroup() { return int(gl_WorkGroupID.z / gl_NumWorkGroups.x); }
ivec3 voxelOfThread() { return ivec3(gl_GlobalInvocationID % (gl_NumWorkGroups.x * kVolumeGroup)); }

// `side` is the first level's.
void storeWithLevels(vec4 value, int side) {
  ivec3 local = ivec3(gl_LocalInvocationID), voxel = voxelOfThread();
  ivec3 texel = voxel + ivec3(0, 0, 2 * side * cellOfGroup());
  for (int level = 0; level < kLevelsAPass; ++level) {
    if (((local.x | local.y | local.z) & ((1 << level) - 1)) == 0) {
      for (int i = 1; i < 8 && level > 0; ++i) {
        ivec3 at = local + (ivec3(i & 1, (i >> 1) & 1, i >> 2) << (level - 1));
        value += groupVoxels[at.z][at.y][at.x];
      }
      if (level > 0) value /= 8.0;
      groupVoxels[local.z][local.y][local.x] = value;
      if (side >> level > 0 && voxel.z < side) imageStore(levels[level], texel >> level, value);
    }
    barrier();
  }
}
