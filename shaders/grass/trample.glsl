// The trample map covers the level ground. Each texel holds the tick at which it was last pressed
// flat, so nothing has to run for grass to recover. A lighter touch counts as an older one.
#include "grass/blocks.h"

vec2 trampleUv(vec2 p) { return 0.5 + 0.5 * p / max(meadow.level, 1.0); }

#ifndef TRAMPLING
layout(binding = kTrampleUnit) uniform usampler2D trampleMap;

// How flat the grass is at `p`, from 0 to 1, and the way out of the footprint.
float trampledAt(vec2 p, out vec2 outward) {
  vec2 size = vec2(textureSize(trampleMap, 0));
  vec2 texel = trampleUv(p) * size - 0.5;
  uvec4 ticks = textureGather(trampleMap, (floor(texel) + 1.0) / size);
  vec4 pressed = 1.0 - smoothstep(0.0, meadow.recovery, vec4(meadow.now - ticks));
  vec2 f = fract(texel);
  vec2 rows = mix(pressed.wx, pressed.zy, f.x);
  outward = vec2(mix(pressed.w - pressed.z, pressed.x - pressed.y, f.y), rows.x - rows.y);
  return mix(rows.x, rows.y, f.y);
}
#endif
