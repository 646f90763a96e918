// For each tile of a shadow map, the stored depth of the frontmost caster whose penumbra may reach
// it. Most lit surfaces have nothing far in front of them, and so need no search for blockers.
#include "render/shadow.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0) uniform sampler2D depths;
layout(binding = 0, r32ui) uniform uimage2D fronts;

void main() {
  ivec2 tile = ivec2(gl_GlobalInvocationID.xy), tiles = imageSize(fronts);
  if (any(greaterThanEqual(tile, tiles))) return;
  vec4 four = vec4(0);
  for (int y = 1; y < kShadowTile; y += 2) {
    for (int x = 1; x < kShadowTile; x += 2)
      four = max(four, textureGather(depths, vec2(tile * kShadowTile + ivec2(x, y)) / view.size));
  }
  float front = max(max(four.x, four.y), max(four.z, four.w));
  if (front == 0.0) return;
  float widest = min(penumbra(view, front * view.range), kMostPenumbra);
  int reach = int(widest) / kShadowTile + 1;
  ivec2 first = max(tile - reach, 0), last = min(tile + reach, tiles - 1);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x)
      imageAtomicMax(fronts, ivec2(x, y), floatBitsToUint(front));
  }
}
