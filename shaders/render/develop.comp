// Radiance to the sRGB picture, with straight alpha.
#include "render/film_pass.h"
#include "render/light.glsl"
#include "render/tone.glsl"

layout(binding = 0) uniform sampler2D radiance;
layout(binding = 1) uniform sampler2D bloom;
layout(binding = 0, rgba8) writeonly uniform image2D picture;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(picture)))) return;
  vec4 colour = texelFetch(radiance, pixel, 0);
  if (film.share > 0.0) {
    vec4 glow = textureLod(bloom, (vec2(pixel) + 0.5) / vec2(imageSize(picture)), 0.0);
    colour.rgb = mix(colour.rgb, glow.rgb * colour.a / max(glow.a, 1e-4), film.share);
  }
  vec3 straight = light.exposure * colour.rgb / max(colour.a, 1e-4);
  vec3 shown = srgbFromLinear(light.toneMapped != 0 ? filmic(straight) : clamp(straight, 0.0, 1.0));
  // Dithering by half an 8-bit level prevents banding in the sky.
  if (film.dither != 0) shown += (random1(hash(pixel)) - 0.5) / 255.0;
  imageStore(picture, pixel, vec4(shown, colour.a));
}
