// Averages a level of the floor's casters into the next few. The driver's own mipmapping draws a
// quad for each level, which takes several times as long.
#include "render/light.h"

const int kSide = 1 << (kCasterLevelsAPass - 1);
layout(local_size_x = kSide, local_size_y = kSide) in;
layout(binding = 0, rg16f) readonly uniform image2D source;
layout(binding = 1, rg16f) writeonly uniform image2D levels[kCasterLevelsAPass];

shared vec2 means[kSide][kSide];

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy), local = ivec2(gl_LocalInvocationID.xy);
  int side = imageSize(source).x / 2;
  for (int level = 0; level < kCasterLevelsAPass; ++level) {
    int span = 1 << level;
    if (((local.x | local.y) & (span - 1)) == 0 && max(texel.x, texel.y) + span <= side) {
      vec2 sum = vec2(0);
      for (int i = 0; i < 4; ++i) {
        ivec2 corner = ivec2(i & 1, i >> 1), at = local + corner * (span / 2);
        sum += level == 0 ? imageLoad(source, 2 * texel + corner).rg : means[at.y][at.x];
      }
      means[local.y][local.x] = 0.25 * sum;
      imageStore(levels[level], texel >> level, vec4(0.25 * sum, 0, 0));
    }
    barrier();
  }
}
