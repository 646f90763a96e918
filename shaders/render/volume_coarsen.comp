// Makes the mipmaps of the matter that volume_matter.comp could not reach.
#include "render/volume_levels.glsl"
#include "render/volume_march.glsl"

void main() {
  const int kLevel = kLevelsAPass - 1;
  int side = volume.side >> kLevel;
  ivec3 voxel = min(ivec3(gl_GlobalInvocationID), side - 1);
  storeWithLevels(texelFetch(matterLevels, voxel, kLevel), side);
}
