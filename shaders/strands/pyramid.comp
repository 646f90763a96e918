// The farthest opaque depth in tiles of several sizes, for culling.
#include "strands/blocks.h"

const int kSide = 1 << (kPyramidLevels - 1);
layout(local_size_x = kSide, local_size_y = kSide) in;
layout(binding = kOpaqueDepthUnit) uniform sampler2D opaqueDepths;
layout(binding = 0, r32f) writeonly uniform image2D levels[kPyramidLevels];

shared float farthest[kSide][kSide];

void main() {
  ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
  ivec2 local = ivec2(gl_LocalInvocationID.xy);
  float depth = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec2 corner = vec2(tile * kFrontTile + 1 + 2 * ivec2(i & 1, i >> 1));
    vec4 four = textureGather(opaqueDepths, corner / vec2(textureSize(opaqueDepths, 0)));
    depth = max(depth, max(max(four.x, four.y), max(four.z, four.w)));
  }
  for (int level = 0; level < kPyramidLevels; ++level) {
    int reach = (1 << level) / 2;
    if (((local.x | local.y) & ((1 << level) - 1)) == 0) {
      if (level > 0) {
        depth = max(max(depth, farthest[local.y + reach][local.x + reach]),
                    max(farthest[local.y][local.x + reach], farthest[local.y + reach][local.x]));
      }
      farthest[local.y][local.x] = depth;
      imageStore(levels[level], tile >> level, vec4(depth));
    }
    barrier();
  }
}
