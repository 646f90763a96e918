// Sums optical depth into each pixel's slabs. See band.glsl.
#include "strands/fragments.glsl"

void addFragment(ivec2 pixel, int slab, int density, vec3 colour) {
  atomicAdd(slabs[layerSlot(pixel, slab, kSlabs)], uint(density));
}
