// The samples that the hardware drew for each pixel, and the ground among them.
#include "render/land_texel.glsl"
#include "render/sky.glsl"

layout(binding = 0) uniform sampler2DMS sampleColours;
layout(binding = 1) uniform sampler2DMS sampleDepths;
// In use in place of those, with one sample a pixel.
layout(binding = 2) uniform sampler2D pixelColours;
layout(binding = 3) uniform sampler2D pixelDepths;
layout(binding = kLandUnit) uniform usampler2D land;

uvec4 landAt(ivec2 pixel) { return light.hasLand != 0 ? texelFetch(land, pixel, 0) : uvec4(0); }

float sampleDepth(ivec2 pixel, int index) {
  float drawn = depthFromBuffer(light.samples > 1 ? texelFetch(sampleDepths, pixel, index).r
                                                  : texelFetch(pixelDepths, pixel, 0).r);
  return min(drawn, landDepth(landAt(pixel), (float(index) + 0.5) / float(light.samples)));
}

// The samples of one pixel, summed with weights. The backdrop is found once, at the end.
struct SampleSum {
  vec4 colour;
  float depth;  // weighted
  float backdrop;
};
const SampleSum kNoSamples = SampleSum(vec4(0), 0.0, 0.0);

void addSample(inout SampleSum sum, ivec2 pixel, int index, float depth, float weight) {
  if (depth >= kFarAway) {
    sum.backdrop += weight;
    return;
  }
  uvec4 ground = landAt(pixel);
  vec3 colour = depth == landDepth(ground, 0.0) ? landColour(ground)
                : light.samples > 1             ? texelFetch(sampleColours, pixel, index).rgb
                                                : texelFetch(pixelColours, pixel, 0).rgb;
  // The bloom would spread one sample that is not finite over a whole block of the picture.
  const float kBrightest = 256.0;
  sum.colour += weight * vec4(clamp(mix(colour, vec3(0), isnan(colour)), 0.0, kBrightest), 1);
  sum.depth += weight * depth;
}

// All of the sum but the backdrop, through the haze.
vec4 hazedSamples(SampleSum sum, ivec2 pixel) {
  if (sum.colour.a == 0.0) return vec4(0);
  Haze haze = hazeAt(view.eye + rayThrough(vec2(pixel) + 0.5) * sum.depth / sum.colour.a);
  return vec4(sum.colour.rgb * haze.clarity + haze.glow * sum.colour.a, sum.colour.a);
}
