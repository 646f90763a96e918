// For each tile of a shadow map, the stored depth of the frontmost caster whose penumbra may reach
// it. Most lit surfaces have nothing far in front of them, and so need no search for blockers.
#include "render/shadow.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kShadowTile / 2) in;
layout(binding = 0) uniform sampler2D depths;
layout(binding = 0, r32ui) uniform uimage2D fronts;

// A thread reads two rows of a tile, and a group is a row of tiles.
shared float rowFronts[kShadowTile / 2][kPixelGroup];

void main() {
  ivec2 tile = ivec2(gl_GlobalInvocationID.x, gl_WorkGroupID.y), tiles = imageSize(fronts);
  ivec2 local = ivec2(gl_LocalInvocationID.xy);
  vec4 four = vec4(0);
  for (int x = 0; x < kShadowTile / 2; ++x) {
    vec2 corner = vec2(tile * kShadowTile + 2 * ivec2(x, local.y) + 1);
    four = max(four, textureGather(depths, corner / view.size));
  }
  rowFronts[local.y][local.x] = max(max(four.x, four.y), max(four.z, four.w));
  barrier();
  if (local.y != 0 || tile.x >= tiles.x) return;
  float front = 0.0;
  for (int y = 0; y < kShadowTile / 2; ++y) front = max(front, rowFronts[y][local.x]);
  if (front == 0.0) return;
  float widest = min(penumbra(view, front * view.range), kMostPenumbra);
  int reach = int(widest) / kShadowTile + 1;
  ivec2 first = max(tile - reach, 0), last = min(tile + reach, tiles - 1);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x)
      imageAtomicMax(fronts, ivec2(x, y), floatBitsToUint(front));
  }
}
