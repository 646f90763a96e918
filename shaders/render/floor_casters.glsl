// For each texel of the key light's view: the share of its light that is stopped above the floor,
// and that times the log2 of the height at which it is, in widths of the view. A geometric mean keeps
// the shadow of a paw sharp beside that of the body.
#include "render/shadow.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0, rg16f) writeonly uniform image2D casters;

void storeCasters(sampler2D depths, bool withCoats) {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(casters);
  if (any(greaterThanEqual(texel, size))) return;
  vec2 uv = (vec2(texel) + 0.5) / vec2(size);
  float width = view.size.x / view.focal;
  float startHeight = view.eye.y + width * dot(uv - 0.5, vec2(view.right.y, view.down.y));
  const float kLowest = 1.0 / 256.0;
  vec2 stopped = vec2(0);
  for (int i = 0; i < 4; ++i) {
    vec4 stored = textureGather(depths, uv + (vec2(i & 1, i >> 1) - 0.5) * 0.5 / vec2(size));
    vec4 heights = startHeight + view.ahead.y * view.range * (1.0 - stored);
    vec4 stops = vec4(greaterThan(min(stored, heights), vec4(0))) / 16.0;
    stopped += vec2(dot(stops, vec4(1)), dot(stops, log2(max(heights / width, kLowest))));
  }
  if (withCoats && light.coatShadow.size.x > 0.0 && stopped.x < 1.0) {
    // The coats' opacity map has the same view, but for its size.
    vec3 start = view.eye + width * ((uv.x - 0.5) * view.right + (uv.y - 0.5) * view.down);
    vec2 at = shadowCoordinates(light.coatShadow, start).xy;
    float share = (1.0 - stopped.x) * (1.0 - sunThroughCoatsAt(at));
    float front = min(coatFrontAt(at), view.range);
    stopped += share * vec2(1, log2(max((startHeight + view.ahead.y * front) / width, kLowest)));
  }
  imageStore(casters, texel, vec4(stopped, 0, 0));
}
