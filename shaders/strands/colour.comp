// Sums each fragment's colour times its weight. See band.glsl.
#define COLOURED
#include "strands/colour_sums.glsl"
#include "strands/fragments.glsl"

layout(std430, binding = kWeightBuffer) restrict readonly buffer Weights { uint weights[]; };

uvec3 weighed(Fragment f) {
  uint pair = weights[layerSlot(f.pixel, f.slab >> 1, kSlabs / 2)];
  float weight = unpackHalf2x16(pair >> (16 * (f.slab & 1))).x * float(f.density);
  return uvec3(nearestInt(f.colour * (weight * (colourSteps() / kDensitySteps)) + dither));
}

void addFragments(Fragment first, Fragment second) {
  uvec3 a = weighed(first);
  uvec3 b = weighed(second);
  if (a != uvec3(0)) addColour(pixelSlot(first.pixel), a);
  if (b != uvec3(0)) addColour(pixelSlot(second.pixel), b);
}
