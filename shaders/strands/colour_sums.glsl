// Each pixel's sum of weighted colour: one atomic where the GPU has 64-bit ones, and three if not.
#include "gpu/atomics64.glsl"
#include "gpu/packing.glsl"
#include "render/light.glsl"
#include "strands/band.glsl"

// In a radiance of 1. The brightest strand fits in 21 bits, with room for the weights' rounding.
float colourSteps() { return float(1 << 21) / (1.6 * light.brightest); }

#ifdef HAS_ATOMICS64
layout(std430, binding = kColourSumBuffer) restrict buffer ColourSums { Sum64 colourSums[]; };

void addColour(uint slot, uvec3 c) {
  atomicAdd(colourSums[slot], sumFromWords(uvec2(c.r | (c.g << 21), (c.g >> 11) | (c.b << 10))));
}
uvec3 takeColour(uint slot) {
  uvec2 bits = wordsFromSum(colourSums[slot]);
  colourSums[slot] = sumFromWords(uvec2(0));
  return uvec3(bits.x, (bits.x >> 21) | (bits.y << 11), bits.y >> 10) & 0x1fffffu;
}
#else
layout(std430, binding = kColourSumBuffer) restrict buffer ColourSums { uint colourSums[]; };

void addColour(uint slot, uvec3 c) {
  for (int i = 0; i < 3; ++i) atomicAdd(colourSums[3 * slot + i], c[i]);
}
uvec3 takeColour(uint slot) {
  uvec3 c;
  for (int i = 0; i < 3; ++i) {
    c[i] = colourSums[3 * slot + i];
    colourSums[3 * slot + i] = 0;
  }
  return c;
}
#endif
