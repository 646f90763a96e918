// The samples that the hardware drew for each pixel, and the traced surface among them.
#include "render/sky.glsl"
#include "render/traced_texel.glsl"

layout(binding = 0) uniform sampler2DMS sampleColours;
layout(binding = 1) uniform sampler2DMS sampleDepths;
// In use in place of those, with one sample a pixel.
layout(binding = 2) uniform sampler2D pixelColours;
layout(binding = 3) uniform sampler2D pixelDepths;
layout(binding = kTracedUnit) uniform usampler2D traced;

uvec4 tracedAt(ivec2 pixel) {
  return light.hasTraced != 0 ? texelFetch(traced, pixel, 0) : uvec4(0);
}

float sampleDepth(ivec2 pixel, int index) {
  float drawn = kFarAway;
  if (all(greaterThanEqual(pixel, light.drawnArea.xy)) &&
      all(lessThan(pixel, light.drawnArea.zw))) {
    drawn = depthFromBuffer(light.samples > 1 ? texelFetch(sampleDepths, pixel, index).r
                                              : texelFetch(pixelDepths, pixel, 0).r);
  }
  return min(drawn, tracedDepth(tracedAt(pixel), (float(index) + 0.5) / float(light.samples)));
}

// The samples of one pixel, summed with weights. The backdrop is found once, at the end.
struct SampleSum {
  vec4 colour;
  float depth;  // weighted
  float backdrop;
};
const SampleSum kNoSamples = SampleSum(vec4(0), 0.0, 0.0);

vec4 drawnColour(ivec2 pixel, int index) {
  return light.samples > 1 ? texelFetch(sampleColours, pixel, index)
                           : texelFetch(pixelColours, pixel, 0);
}

void addSample(inout SampleSum sum, ivec2 pixel, int index, float depth, float weight) {
  if (depth >= kFarAway && light.hasTranslucent == 0) {
    sum.backdrop += weight;
    return;
  }
  uvec4 texel = tracedAt(pixel);
  bool isTraced = depth < kFarAway && depth == tracedDepth(texel, 0.0);
  vec4 colour = isTraced && light.hasTranslucent == 0 ? vec4(0) : drawnColour(pixel, index);
  if (light.hasTranslucent == 0) colour.a = 1.0;
  // What was drawn lies over the traced surface, unless it is opaque and so is buried in it.
  if (isTraced && colour.a >= 1.0) colour = vec4(0);
  if (isTraced || tracedDepth(texel, (float(index) + 0.5) / float(light.samples)) < kFarAway) {
    colour += (1.0 - colour.a) * vec4(tracedColour(texel), 1);
  }
  sum.backdrop += weight * (1.0 - colour.a);
  // The bloom would spread one sample that is not finite over a whole block of the picture.
  const float kBrightest = 256.0;
  sum.colour += weight * clamp(mix(colour, vec4(0), isnan(colour)), 0.0, kBrightest);
  if (depth < kFarAway) sum.depth += weight * colour.a * depth;
}

// All of the sum but the backdrop, through the haze.
vec4 hazedSamples(SampleSum sum, ivec2 pixel) {
  if (sum.colour.a == 0.0) return sum.colour;
  Haze haze = hazeAt(view.eye + rayThrough(vec2(pixel) + 0.5) * sum.depth / sum.colour.a);
  return vec4(sum.colour.rgb * haze.clarity + haze.glow * sum.colour.a, sum.colour.a);
}
