// Makes the mipmaps of the matter that volume_matter.comp could not reach.
#include "render/volume_levels.glsl"
#include "render/volume_march.glsl"

void main() {
  const int kLevel = kLevelsAPass - 1;
  volume = atlas.cells[cellOfGroup()];
  int side = volume.side >> kLevel;
  ivec3 voxel = min(voxelOfThread(), side - 1);
  storeWithLevels(texelFetch(matterLevels, texelOfCube(voxel, kLevel), kLevel), side);
}
