// Sums each fragment's colour times its weight. See band.glsl.
#define COLOURED
#include "strands/colour_sums.glsl"
#include "strands/fragments.glsl"

uvec3 weighed(Fragment f) {
  uint pair = slabs[slabSlot(f.pixel, f.slab >> 1)];
  float weight = unpackHalf2x16(pair >> (16 * (f.slab & 1))).x * float(f.density);
  return uvec3(nearestInt(f.colour * (weight * (colourSteps() / kDensitySteps)) + dither));
}

void addFragments(Fragment first, Fragment second) {
  uvec3 a = weighed(first);
#ifndef SPLATS
  uvec3 b = weighed(second);
  if (b != uvec3(0)) addColour(pixelSlot(second.pixel), b);
#endif
  if (a != uvec3(0)) addColour(pixelSlot(first.pixel), a);
}
