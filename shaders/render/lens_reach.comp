// The nearest circle that can spill onto each tile. See lens_pass.h.
#include "render/lens_pass.h"

layout(binding = 0) uniform sampler2D tiles;
layout(binding = 0, r16f) writeonly uniform image2D reaches;

void main() {
  ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
  ivec2 last = imageSize(reaches) - 1;
  if (any(greaterThan(tile, last))) return;
  int span = int(ceil(lens.widest / float(kPixelGroup)));
  float nearest = lens.widest;
  for (int y = max(tile.y - span, 0); y <= min(tile.y + span, last.y); ++y) {
    for (int x = max(tile.x - span, 0); x <= min(tile.x + span, last.x); ++x) {
      float circle = texelFetch(tiles, ivec2(x, y), 0).r;
      float gap = float(kPixelGroup) * length(vec2(max(abs(ivec2(x, y) - tile) - 1, 0)));
      // The tile may also hold things beyond the focus, whose circles are up to farBlur.
      if (gap <= max(-circle, lens.farBlur)) nearest = min(nearest, circle);
    }
  }
  imageStore(reaches, tile, vec4(nearest));
}
