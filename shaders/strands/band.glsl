// The rasteriser's buffers, for one band of the picture.
//
// It needs no sorting, because integer sums do not depend on their order:
//   front    each tile's nearest strand, and each pixel's nearest strand that fills it
//   ranges   each pixel's map from depth to slab
//   density  optical depth, summed into the slabs
//   hidden   between batches: how deep each tile can still be seen
//   depth    only for live depth of field: how far ahead the strands are
//   weigh    how much of each slab reaches the eye, front to back, in place of the slabs
//   colour   each fragment's colour times its weight, summed
//   blend    that sum over what lies behind
//   smooth   only where strands are thinned out: takes off the grain which that adds
// The weights of a pixel add up to at most 1, so its colour sum cannot overflow.
#include "render/slabs.glsl"
#include "strands/blocks.h"

layout(std140, binding = kPassBlock) uniform BandBlock { RasterBand band; };
layout(std430, binding = kFrontBuffer) restrict buffer Fronts { uint fronts[]; };
// Nothing beyond this depth shows in the tile. It is 0 where no strand goes.
layout(std430, binding = kTileDepthBuffer) restrict buffer TileDepths { float tileDepths[]; };
layout(std430, binding = kSolidBuffer) restrict buffer Solids { uint solids[]; };
layout(std430, binding = kSlabBuffer) restrict buffer Slabs { uint slabs[]; };
layout(binding = kOpaqueDepthUnit) uniform sampler2D opaqueDepths;  // farthest, nearest
layout(binding = kRangeUnit) uniform usampler2D ranges;

const uint kNothing = 0xffffffffu;
const float kDensitySteps = 16384.0;  // in an optical depth of 1
const float kOpaque = 4.5;  // the slab in which optical depth passes this hides all that is behind
const uint kTilePixels = kPixelGroup * kPixelGroup;

// `pixel` counts from the band's first, here and below. Each tile keeps its pixels together.
uint tileOf(ivec2 pixel) { return uint((pixel.y >> 3) * band.tilesAcross + (pixel.x >> 3)); }
// Within it, 4 by 2 pixels share a line of the cache.
uint placeInTile(ivec2 pixel) {
  return uint((pixel.x & 7) * 2 + (pixel.y & 6) * 8 + (pixel.y & 1));
}
uint pixelSlot(ivec2 pixel) { return tileOf(pixel) * kTilePixels + placeInTile(pixel); }
uint slabSlot(ivec2 pixel, int slab) {
  return (tileOf(pixel) * kSlabs + slab) * kTilePixels + placeInTile(pixel);
}
uint frontSlot(ivec2 tile) { return uint(tile.y * band.tilesAcross * 2 + tile.x); }

// Once a pixel is weighed, its first slabs hold the weights, two to a word. The next is 0 if it has
// no strand, and otherwise holds its smoothing and a 1, as halves.
const int kWeightWords = kSlabs / 2;

// Until there is a range, a front keeps its strand's smoothing in the bits of the last slab.
uint withSmoothing(uint front, float smoothing) {
  return withLastSlab(front, nearestInt(15.0 * smoothing));
}
float smoothingOf(uint front) { return float((front >> 4) & 15u) / 15.0; }

// The last kernel over a band resets the fronts, which saves a pass to clear them.
void forgetFront(ivec2 pixel) {
  if (pixel % kFrontTile == ivec2(0)) fronts[frontSlot(pixel / kFrontTile)] = kNothing;
}

ivec2 bandSize() { return band.end - band.first; }
DepthRange rangeAt(ivec2 pixel) { return unpackRange(texelFetch(ranges, pixel, 0).xy); }
