// Adds one exposure to the running mean of several.
#include "render/film_pass.h"

layout(binding = 0) uniform sampler2D exposure;
layout(binding = 0, rgba32f) uniform image2D mean;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(mean)))) return;
  vec4 fresh = texelFetch(exposure, pixel, 0);
  imageStore(mean, pixel,
             film.share == 1.0 ? fresh : mix(imageLoad(mean, pixel), fresh, film.share));
}
