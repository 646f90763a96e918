// Joins the two sides of a comparison, and lays the divider and labels over them.
#include "gpu/math.glsl"
#include "output/compose.h"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;

layout(std140, binding = kPassBlock) uniform Compose { ComposeBlock compose; };
layout(binding = kSideAUnit) uniform sampler2D sideA;
layout(binding = kSideBUnit) uniform sampler2D sideB;
layout(binding = kLabelAUnit) uniform sampler2D labelA;
layout(binding = kLabelBUnit) uniform sampler2D labelB;
layout(binding = 0) writeonly uniform image2D picture;

vec4 labelAt(sampler2D label, ivec2 texel) {
  bool inside =
      all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(texel, textureSize(label, 0)));
  return inside && compose.labelled != 0 ? texelFetch(label, texel, 0) : vec4(0);
}

// `top` is sRGB with straight alpha.
vec4 over(vec4 top, vec4 below) {
  if (compose.linear != 0) return mix(below, vec4(linearFromSrgb(top.rgb), 1), top.a);
  vec4 sum = mix(vec4(below.rgb * below.a, below.a), vec4(top.rgb, 1), top.a);
  return vec4(sum.rgb / sum.a, sum.a);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(picture)))) return;

  vec4 colour, overlay;
  if (pixel.x < compose.split) {
    colour = texelFetch(sideA, pixel, 0);
    overlay = labelAt(labelA, pixel - compose.labelA);
    if (pixel.x >= compose.split - compose.dividerWidth) overlay = vec4(1, 1, 1, 0.85);
  } else {
    colour = texelFetch(sideB, pixel - ivec2(compose.leftOfB, 0), 0);
    overlay = labelAt(labelB, pixel - compose.labelB);
  }
  imageStore(picture, pixel, overlay.a > 0.0 ? over(overlay, colour) : colour);
}
