// What the kernels that draw a batch have in common.
#include "strands/band.glsl"
#include "strands/batch.glsl"

layout(local_size_x = kLineGroup) in;

// Part `index` of the span's `kSharesAnItem << pieceBits`, from its start.
struct Share {
  uint slot;
  uint index;
  int pieceBits;
};

Share firstShareOf(uint item) {
  int pieceBits = findMSB(item >> kBatchBits);
  uint piece = (item >> kBatchBits) - (1u << pieceBits);
  return Share(item & (kBatchSlots - 1u), piece * kSharesAnItem, pieceBits);
}

// What a strand gives one pixel.
struct Coverage {
  ivec2 pixel;
  float depth;
  float along;   // the share of the pixel's length that the strand runs through
  float across;  // and of its breadth that it covers; 0 is no fragment
  vec3 colour;
};

// Stochastic rounding, so that strands fainter than one fixed-point step still add up. It is within
// (-0.5, 0.5), and the same for a part of a span in every pass.
float dither;

void setDither(uvec4 start, uint part) {
  dither = 0.99 * (random1((start.x ^ start.y ^ start.z) * 0x9e3779b1u + part * 0x632be5abu) - 0.5);
}

// Whether every tile within `margin` pixels of the line is already opaque before `nearest`.
bool isHidden(vec2 from, vec2 to, float margin, float nearest) {
  if (band.hides == 0) return false;
  vec2 last = vec2(bandSize() - 1);
  ivec2 low = ivec2(clamp(min(from, to) - margin, vec2(0), last)) >> 3;
  ivec2 high = ivec2(clamp(max(from, to) + margin, vec2(0), last)) >> 3;
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      if (nearest <= tileDepths[y * band.tilesAcross + x]) return false;
    }
  }
  return true;
}

void markFront(vec2 pixel, float depth) {
  uint slot = frontSlot(ivec2(clamp(pixel, vec2(0), vec2(bandSize() - 1))) / kFrontTile);
  const float kSlabsAFreePath = 2.0;  // of the thinnest
  uint front = withSmoothing(packFront(depth, kSlabsAFreePath / style.freePath), style.smoothing);
  if (front < fronts[slot]) atomicMin(fronts[slot], front);
}
