// The farthest solid depth under each texel of the opacity map, from the finer shadow map.
#include "render/view.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0) uniform sampler2D shadowMap;
layout(binding = 0, r32f) writeonly uniform image2D depths;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(texel, imageSize(depths)))) return;
  // A little past the texel's own edges, as far as a filtered lookup reaches.
  const float kBeyond = 0.25;  // texels
  ivec2 size = textureSize(shadowMap, 0);
  float stored = 1.0;
  for (int i = 0; i < 4; ++i) {
    vec2 uv = (vec2(texel) - kBeyond + (1.0 + 2.0 * kBeyond) * vec2(i & 1, i >> 1)) / view.size;
    stored = min(stored, texelFetch(shadowMap, clamp(ivec2(uv * size), ivec2(0), size - 1), 0).r);
  }
  imageStore(depths, texel, vec4(depthFromBuffer(stored)));
}
