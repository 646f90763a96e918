// Turns the sums into cubes of matter, and clears them.
#include "render/volume_levels.glsl"
#include "render/volume_splat.glsl"

void main() {
  uint slot = matterSlot(voxelOfThread(), cellOfGroup());
  ivec4 sums = ivec4(matter[slot], matter[slot + 1], matter[slot + 2], matter[slot + 3]);
  for (uint i = 0; i < kMatterWords && sums != ivec4(0); ++i) matter[slot + i] = 0;
  storeWithLevels(vec4(sums) / kMatterSteps, volume.side);
}
