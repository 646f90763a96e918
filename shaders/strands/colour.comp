// Sums each fragment's colour times its weight. See band.glsl.
#define COLOURED
#include "strands/colour_sums.glsl"
#include "strands/fragments.glsl"

layout(std430, binding = kWeightBuffer) restrict readonly buffer Weights { uint weights[]; };

void addFragment(ivec2 pixel, int slab, int density, vec3 colour) {
  uint pair = weights[layerSlot(pixel, slab >> 1, kSlabs / 2)];
  float weight = unpackHalf2x16(pair >> (16 * (slab & 1))).x * float(density);
  uvec3 steps = uvec3(nearestInt(colour * (weight * (kColourSteps / kDensitySteps)) + dither));
  if (steps != uvec3(0)) addColour(pixelSlot(pixel), steps);
}
