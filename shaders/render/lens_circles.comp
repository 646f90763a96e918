// Each pixel's circle of confusion, and each tile's nearest. See lens_pass.h.
#include "render/lens_pass.h"
#include "render/light.glsl"
#include "render/view.glsl"

layout(binding = 0) uniform sampler2D solidDepths;  // farthest, nearest
layout(binding = 1) uniform sampler2D strandDepths;
layout(binding = 0, r16f) writeonly uniform image2D circles;
layout(binding = 1, r16f) writeonly uniform image2D tiles;

shared uint nearest;  // a positive float's bits sort as it does

float circleAt(float depth) {
  return clamp(lens.farBlur * (1.0 - lens.focus / max(depth, 1e-6)), -lens.widest, lens.widest);
}

// The floor is part of the backdrop, so the depth buffer does not hold it.
float backdropDepth(ivec2 pixel) {
  float drop = -rayThrough(vec2(pixel) + 0.5).y;
  return light.hasFloor != 0 && view.eye.y > 0.0 && drop > 0.0 ? view.eye.y / drop : kFarAway;
}

void main() {
  if (gl_LocalInvocationIndex == 0) nearest = ~0u;
  barrier();
  ivec2 pixel = min(ivec2(gl_GlobalInvocationID.xy), imageSize(circles) - 1);
  float depth = texelFetch(solidDepths, pixel, 0).g;
  if (lens.hasStrands != 0) depth = min(depth, texelFetch(strandDepths, pixel, 0).r);
  if (depth >= kFarAway) depth = backdropDepth(pixel);
  imageStore(circles, pixel, vec4(circleAt(depth)));
  atomicMin(nearest, floatBitsToUint(depth));
  barrier();
  if (gl_LocalInvocationIndex == 0)
    imageStore(tiles, ivec2(gl_WorkGroupID.xy), vec4(circleAt(uintBitsToFloat(nearest))));
}
