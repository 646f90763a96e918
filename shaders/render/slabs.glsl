// Strands are summed into a few depth slabs a pixel. This maps a depth to its slab.
//
// Slabs are thin just behind the nearest strand, where most of what shows lies, and thicken
// geometrically. More lie just before the opaque surface, so that a coat seen through the fringe
// of a nearer one keeps its own order.
#include "render/view.glsl"

const int kSolidSlab = kSlabs - 1;  // kept for a wide strand that fills the pixel

struct DepthRange {
  float front;     // m: no strand is nearer
  float fineness;  // 1/m: how thin the first slabs are
  float limit;     // m: what lies beyond is hidden
  float gain;      // stretches the map over all slabs
  int lastSlab;    // those behind it are hidden
};

// A positive float's exponent and first `bits` of mantissa, in a byte, from 2^`least` up. It
// rounds down.
uint byteOfFloat(float x, int bits, int least) {
  return uint(clamp((floatBitsToInt(x) >> (23 - bits)) - ((127 + least) << bits), 0, 255));
}
float floatOfByte(uint word, int bits, int least) {
  return uintBitsToFloat(((word & 255u) << (23 - bits)) + (uint(127 + least) << 23));
}

// A front is a depth's float bits, with the low 8 replaced by the last slab and the fineness.
uint packFront(float depth, float fineness) {
  const float kRoundToNearest = 1.4;  // about sqrt(2): only the fineness's exponent is kept
  return (floatBitsToUint(depth) & ~255u) |
         min(byteOfFloat(kRoundToNearest * fineness, 0, -2), 15u);
}
uint withLastSlab(uint front, int slab) { return (front & ~0xf0u) | uint(slab << 4); }

// The limit's low 8 bits likewise hold the gain. That costs up to 2^-15 of its value, so depths
// within this ratio count as equal.
const float kSameDepth = 4e-5;
DepthRange unpackRange(uvec2 words) {
  return DepthRange(uintBitsToFloat(words.x & ~255u), floatOfByte(words.x & 15u, 0, -2),
                    uintBitsToFloat(words.y | 255u), floatOfByte(words.y, 5, -1),
                    int(words.x >> 4) & 15);
}

const float kMostSlabSteps = 200.0;  // of the thinnest slab: beyond them nothing shows

// `perReach` is 1 over the depth before an opaque surface in which its coat lies.
float slabOf(DepthRange range, float depth, float perReach) {
  const float kCoatOctaves = 5.0;  // that coat gets as many slabs as five doublings of depth do
  float behindFront =
      log2(1.0 + clamp((depth - range.front) * range.fineness, 0.0, kMostSlabSteps));
  float beforeLimit =
      saturate(min(1.0 - (range.limit - depth) * perReach, (depth - range.front) * perReach));
  return range.gain * (behindFront + kCoatOctaves * beforeLimit);
}

uvec2 packRange(uint front, float limit, float perReach) {
  uvec2 words = uvec2(withLastSlab(front, kSolidSlab), floatBitsToUint(limit) & ~255u);
  DepthRange range = unpackRange(words);
  range.gain = 1.0;
  // The backdrop has no coat to keep slabs for.
  float whole = slabOf(range, min(range.limit, 0.5 * kFarAway), perReach);
  // The gain puts the limit just short of the solid slab.
  return words | uvec2(0, byteOfFloat((float(kSolidSlab) - 0.01) / max(whole, 0.1), 5, -1));
}
