// Sums optical depth into each pixel's slabs. See band.glsl.
#include "strands/fragments.glsl"

void addDensity(Fragment f) {
  if (f.density > 0) atomicAdd(slabs[slabSlot(f.pixel, f.slab)], uint(f.density));
}

void addFragments(Fragment first, Fragment second) {
  addDensity(first);
  addDensity(second);
}
