// Sums optical depth into each pixel's slabs. See band.glsl.
#include "strands/fragments.glsl"

void addDensity(Fragment f) {
  if (f.density > 0) atomicAdd(slabs[layerSlot(f.pixel, f.slab, kSlabs)], uint(f.density));
}

void addFragments(Fragment first, Fragment second) {
  addDensity(first);
  addDensity(second);
}
