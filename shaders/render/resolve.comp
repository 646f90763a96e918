// Averages each pixel's samples, over the backdrop and through the haze.
#include "render/backdrop.glsl"
#include "render/samples.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0, rgba16f) writeonly uniform image2D picture;
layout(binding = 1, rg32f) writeonly uniform image2D opaqueDepths;  // farthest, nearest

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(picture)))) return;
  SampleSum sum = kNoSamples;
  vec2 depths = vec2(0, kFarAway);
  for (int i = 0; i < light.samples; ++i) {
    float depth = sampleDepth(pixel, i);
    depths = vec2(max(depths.x, depth), min(depths.y, depth));
    addSample(sum, pixel, i, depth, 1.0 / float(light.samples));
  }
  vec4 colour = hazedSamples(sum, pixel);
  if (sum.backdrop > 0.0)
    colour += sum.backdrop * backdrop(normalize(rayThrough(vec2(pixel) + 0.5)));
  imageStore(picture, pixel, colour);
  // Depths this close are one sloping surface, and no edge. A strand that lies on it anywhere in the
  // pixel must show, so all count as that of the pixel's farthest corner.
  const float kSteepest = 5.0;       // pixel widths of depth
  const float kPastSamples = 0.35;  // of their spread
  float spread = depths.x - depths.y;
  if (spread * view.focal < kSteepest * depths.y) depths = vec2(depths.x + kPastSamples * spread);
  imageStore(opaqueDepths, pixel, depths.xyxy);
}
