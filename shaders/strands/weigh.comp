// Turns each pixel's slabs into weights, and dims what lies behind them. See band.glsl.
#include "render/samples.glsl"
#include "strands/band.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0, rgba16f) uniform image2D picture;

// Eyes and whatever else shows between the strands are left sharp, but not the backdrop.
float smoothingAt(ivec2 pixel, float cover, float limit) {
  const float kFullCover = 0.25;
  uint front = fronts[frontSlot(pixel / kFrontTile)];
  if (front > floatBitsToUint(limit)) return 0.0;
  return smoothingOf(front) * (limit >= kFarAway ? 1.0 : saturate(cover / kFullCover));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, bandSize())) || tileDepths[tileOf(pixel)] == 0.0) return;
  ivec2 inPicture = pixel + band.first;

  float density[kSlabs];
  float shown[kSlabs];  // the share of the pixel in which the nearest strand is in this slab
  float clear = 1.0;
  float total = 0.0;
  for (int k = 0; k < kSlabs; ++k)
    density[k] = float(slabs[slabSlot(pixel, k)]) / kDensitySteps;
  for (int k = 0; k < kSlabs; ++k) {
    if (k > kWeightWords && density[k] > 0.0) slabs[slabSlot(pixel, k)] = 0;
    total += density[k];
    // Light falls off a little faster than it should, to reach nothing at kOpaque with no step.
    const float kSolidDensity = 4.0;  // a cover of 98% in the solid slab counts as all
    float after = k == kSolidSlab && density[k] > kSolidDensity
                      ? 0.0
                      : max(exp(-total) - exp(-kOpaque), 0.0) / (1.0 - exp(-kOpaque));
    shown[k] = density[k] > 0.0 ? max(clear - after, 0.0) : 0.0;
    clear -= shown[k];
  }
  if (total == 0.0) return;

  DepthRange range = rangeAt(pixel);
  float nearest = texelFetch(opaqueDepths, inPicture, 0).g;
  float solidDepth = range.limit * (1.0 - kSameDepth);
  const float kLastSlab = float(kSolidSlab - 1);
  vec4 behind;
  if (clear == 1.0 || nearest >= solidDepth || slabOf(range, nearest, band.perReach) >= kLastSlab) {
    behind = clear * imageLoad(picture, inPicture);
  } else {
    // An opaque edge crosses the pixel: each sample sees only the slabs before it.
    float seen[kSlabs];
    for (int k = 0; k < kSlabs; ++k) seen[k] = 0.0;
    SampleSum sum = kNoSamples;
    SampleSum bare = kNoSamples;  // as the picture has them
    float share = 1.0 / float(light.samples);
    for (int i = 0; i < light.samples; ++i) {
      float depth = sampleDepth(inPicture, i);
      float slab = depth >= solidDepth ? float(kSlabs) : slabOf(range, depth, band.perReach);
      float weight = share;
      for (int k = 0; k < kSlabs; ++k) {
        float part = share * saturate(slab - float(k)) * shown[k];
        seen[k] += part;
        weight -= part;
      }
      addSample(sum, inPicture, i, depth, max(weight, 0.0));
      if (range.limit >= kFarAway) addSample(bare, inPicture, i, depth, share);
    }
    shown = seen;
    behind = hazedSamples(sum, inPicture);
    if (sum.backdrop > 0.0 && bare.backdrop > 0.0) {
      vec4 backdrop = max(imageLoad(picture, inPicture) - hazedSamples(bare, inPicture), 0.0);
      behind += backdrop * (sum.backdrop / bare.backdrop);
    }
  }

  // A weight is what one unit of optical depth in its slab adds to the pixel.
  for (int k = 0; k < kSlabs; k += 2) {
    behind.a += shown[k] + shown[k + 1];
    slabs[slabSlot(pixel, k / 2)] =
        packHalf2x16(vec2(shown[k], shown[k + 1]) / max(vec2(density[k], density[k + 1]), 1e-9));
  }
  slabs[slabSlot(pixel, kWeightWords)] =
      packHalf2x16(vec2(smoothingAt(pixel, 1.0 - clear, range.limit), 1));
  imageStore(picture, inPicture, behind);
}
