// Blurs one level of the bloom into the next, going down the chain or back up it.
#include "render/film_pass.h"

layout(binding = 0) uniform sampler2D source;
layout(binding = 0, rgba16f) uniform image2D target;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(target)))) return;
  vec2 uv = (vec2(pixel) + 0.5) / vec2(imageSize(target));
  const float kTapOffset = 0.85;  // source texels: four bilinear taps make a tent-like filter
  vec2 reach = kTapOffset / vec2(textureSize(source, int(film.level)));
  vec4 blur = vec4(0);
  for (int i = 0; i < 4; ++i) {
    blur += 0.25 * textureLod(source, uv + reach * (2.0 * vec2(i & 1, i >> 1) - 1.0), film.level);
  }
  imageStore(target, pixel,
             film.share == 1.0 ? blur : mix(imageLoad(target, pixel), blur, film.share));
}
