// Fewer and wider strands have a stronger grain than those that they stand for. This takes it off,
// with the filter that record.samples gives a picture: a pixel's box, shifted within a pixel. That
// is three taps each way. See band.glsl.
#include "gpu/packing.glsl"
#include "render/light.glsl"
#include "strands/band.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0, rgba16f) uniform image2D picture;

bool isBlended(ivec2 pixel) {
  return all(lessThan(uvec2(pixel), uvec2(bandSize()))) && tileDepths[tileOf(pixel)] > 0.0;
}

struct Blended {
  vec4 colour;
  float smoothing;
};

// From the copy that blend.comp leaves in the ranges.
Blended blendedAt(ivec2 pixel) {
  uvec2 words = texelFetch(ranges, pixel, 0).xy;
  vec2 halves = unpackHalf2x16(words.y);
  return Blended(vec4(unpackShared(words.x) * light.strandUnit, halves.y), halves.x);
}

// An eighth would be exact if each pixel were even. Grain needs a little more, and an outline less,
// since it lies within one pixel of the two.
float sideTap(vec3 a, vec3 b) {
  const float kInGrain = 0.15, kAtOutline = 0.075;
  const vec2 kContrasts = vec2(0.25, 0.75);
  float contrast = dot(abs(a - b), vec3(1)) / (dot(a + b, vec3(1)) + 1e-6);
  return mix(kInGrain, kAtOutline, smoothstep(kContrasts.x, kContrasts.y, contrast));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!isBlended(pixel)) return;
  Blended own = blendedAt(pixel);
  vec4 change = vec4(0);
  for (int i = 0; i < 9; ++i) {
    ivec2 offset = ivec2(i % 3, i / 3) - 1;
    if (offset == ivec2(0) || !isBlended(pixel + offset)) continue;
    Blended other = blendedAt(pixel + offset);
    // Each of a pair gives what the other takes, so no light is made or lost.
    float tap = sideTap(own.colour.rgb, other.colour.rgb) * max(own.smoothing, other.smoothing);
    vec2 weights = mix(vec2(tap), vec2(1.0 - 2.0 * tap), equal(offset, ivec2(0)));
    change += weights.x * weights.y * (other.colour - own.colour);
  }
  if (change == vec4(0)) return;
  imageStore(picture, pixel + band.first,
             max(imageLoad(picture, pixel + band.first) + change, 0.0));
}
