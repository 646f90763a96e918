// Bakes the tiling noise that noise.glsl describes.
#include "gpu/math.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0, rgba16) writeonly uniform image2D noise;

// `cells` is a power of two.
vec2 cornerRandom(ivec2 corner, int cells, int seed) {
  return random2(hash(ivec3(corner & (cells - 1), seed + cells)));
}

// Gradient noise (Perlin 2002), within about [-1, 1].
float gradientNoise(vec2 uv, int cells, int seed) {
  // Each octave is shifted, or all would be zero at the corners of the coarsest.
  vec2 p = (uv + cornerRandom(ivec2(0), cells, seed + 7)) * float(cells);
  vec2 f = fract(p);
  vec2 ease = f * f * f * (10.0 + f * (6.0 * f - 15.0));
  float sum = 0.0;
  for (int i = 0; i < 4; ++i) {
    ivec2 corner = ivec2(i & 1, i >> 1);
    float turn = 2.0 * kPi * cornerRandom(ivec2(p) + corner, cells, seed).x;
    vec2 weight = mix(1.0 - ease, ease, bvec2(corner));
    sum += weight.x * weight.y * dot(vec2(cos(turn), sin(turn)), f - vec2(corner));
  }
  const float kToUnitRange = 1.6;  // the sum seldom passes 0.6
  return kToUnitRange * sum;
}

// Inverted cellular noise (Worley 1996): a dome over each point of a jittered grid.
float domes(vec2 uv, int cells) {
  vec2 p = uv * float(cells);
  float nearest = 1.0;
  for (int i = 0; i < 9; ++i) {
    ivec2 cell = ivec2(p) + ivec2(i % 3, i / 3) - 1;
    vec2 away = vec2(cell) + cornerRandom(cell, cells, 4000) - p;
    nearest = min(nearest, dot(away, away));
  }
  return 1.0 - nearest;
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  vec2 uv = (vec2(texel) + 0.5) / vec2(imageSize(noise));
  vec4 sum = vec4(0.5, 0.5, 0, 0.5);
  const float kPersistence = 0.55;  // each octave's amplitude over the last's
  // These bring each channel to about [0, 1], with a mean near 0.5.
  const float kSmoothGain = 0.7, kRidgeGain = 0.95, kBillowGain = 1.3, kMeanDome = 0.78;
  // A ridged multifractal (Musgrave 1993): each octave scales the next, so valleys stay smooth.
  const float kRidgeFeedback = 1.6;
  float weight = 0.5;
  float crest = 1.0;
  for (int cells = 4; cells <= 128; cells *= 2, weight *= kPersistence) {
    sum.rg +=
        kSmoothGain * weight * vec2(gradientNoise(uv, cells, 1000), gradientNoise(uv, cells, 2000));
    float ridge = crest * square(1.0 - abs(gradientNoise(uv, cells, 3000)));
    sum.b += kRidgeGain * weight * ridge;
    crest = saturate(kRidgeFeedback * ridge);
    if (cells <= 32) sum.a += kBillowGain * weight * (domes(uv, 2 * cells) - kMeanDome);
  }
  imageStore(noise, texel, sum);
}
