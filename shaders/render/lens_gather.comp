// Each pixel's own blur, under what spills onto it from nearer things. See lens_pass.h.
#include "gpu/math.glsl"
#include "render/lens_pass.h"

layout(binding = 0) uniform sampler2D exposure;
layout(binding = 1) uniform sampler2D circles;
layout(binding = 2) uniform sampler2D reaches;
layout(binding = 0, rgba16f) writeonly uniform image2D blurred;

const float kGoldenAngle = 2.39996323;
const float kSharp = 0.25;  // pixels: a smaller circle changes nothing that shows

// About one a pixel, up to a bound on the cost.
int tapsFor(float radius) {
  return int(clamp(3.0 * radius * radius, 12.0, 96.0));
}

// How surely `other` is a separate thing in front of `own`, and not the same surface sloping.
float inFront(float other, float own) {
  const float kSlope = 0.15;  // of the circle; by eye
  float margin = 0.5 + kSlope * abs(own);
  return saturate((own - other) / margin - 1.0);
}

struct Tap {
  vec4 colour;
  float circle;
};

Tap tapAt(ivec2 pixel, float away, float angle) {
  ivec2 size = imageSize(blurred);
  vec2 at = vec2(pixel) + 0.5 + away * vec2(cos(angle), sin(angle));
  ivec2 texel = clamp(ivec2(floor(at)), ivec2(0), size - 1);
  return Tap(texelFetch(exposure, texel, 0), texelFetch(circles, texel, 0).r);
}

// The mean over the pixel's own circle, of all that is not in front of it.
vec4 ownBlur(ivec2 pixel, float own, float turn) {
  const float kCentreWeight = 1e-3;  // stands in if every tap is in front
  vec4 sum = kCentreWeight * texelFetch(exposure, pixel, 0);
  float total = kCentreWeight;
  int taps = abs(own) < kSharp ? 0 : tapsFor(own);
  for (int i = 0; i < taps; ++i) {
    float away = abs(own) * sqrt((float(i) + 0.5) / float(taps));
    Tap tap = tapAt(pixel, away, turn + kGoldenAngle * float(i));
    // What is behind shows only as far as this pixel's circle lets it.
    float radius = max(abs(min(tap.circle, own)), 0.5);
    float spread = away <= radius ? max(own * own, 0.25) / (radius * radius) : 0.0;
    float weight = spread * (1.0 - inFront(tap.circle, own));
    sum += weight * tap.colour;
    total += weight;
  }
  return sum / total;
}

// Each nearer pixel spreads its light evenly over its circle. The taps crowd toward the middle, so
// that small circles are found too.
vec4 underSpill(vec4 colour, ivec2 pixel, float own, float reach, float turn) {
  vec4 sum = vec4(0);
  float cover = 0.0;
  int taps = tapsFor(reach);
  for (int i = 0; i < taps; ++i) {
    float away = reach * (float(i) + 0.5) / float(taps);
    Tap tap = tapAt(pixel, away, turn + kGoldenAngle * float(i));
    float radius = max(abs(tap.circle), 0.5);
    float share = 2.0 * away * reach / (float(taps) * radius * radius);  // of the circle's area
    float weight = away <= radius ? share * inFront(tap.circle, own) : 0.0;
    sum += weight * tap.colour;
    cover += weight;
  }
  return cover > 0.0 ? mix(colour, sum / cover, min(cover, 1.0)) : colour;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(blurred)))) return;
  float own = texelFetch(circles, pixel, 0).r;
  float nearest = texelFetch(reaches, ivec2(gl_WorkGroupID.xy), 0).r;
  // Each pixel turns its spiral differently, which trades ghost copies for a fine, fixed grain.
  float turn = radians(360.0) * random1(hash(pixel));
  vec4 colour = ownBlur(pixel, own, turn);
  if (inFront(nearest, own) > 0.0)
    colour = underSpill(colour, pixel, own, max(-nearest, own), turn);
  imageStore(blurred, pixel, colour);
}
