// The rasteriser's buffers, for one band of the picture.
//
// It needs no sorting, because integer sums do not depend on their order:
//   front    each tile's nearest strand, and each pixel's nearest strand that fills it
//   ranges   each pixel's map from depth to slab
//   density  optical depth, summed into the slabs
//   weigh    how much of each slab reaches the eye, front to back
//   colour   each fragment's colour times its weight, summed
//   blend    that sum over what lies behind
// The weights of a pixel add up to at most 1, so its colour sum cannot overflow.
#include "render/slabs.glsl"
#include "strands/blocks.h"

layout(std140, binding = kPassBlock) uniform BandBlock { RasterBand band; };
// A depth's float bits, of which the last 8 give way to the strands' mean free path.
layout(std430, binding = kFrontBuffer) restrict buffer Fronts { uint fronts[]; };
layout(std430, binding = kLiveTileBuffer) restrict buffer LiveTiles { uint liveTiles[]; };
layout(std430, binding = kSolidBuffer) restrict buffer Solids { uint solids[]; };
layout(std430, binding = kSlabBuffer) restrict buffer Slabs { uint slabs[]; };
layout(binding = kOpaqueDepthUnit) uniform sampler2D opaqueDepths;  // farthest, nearest
layout(binding = kRangeUnit) uniform sampler2D ranges;

const uint kNothing = 0xffffffffu;
const float kDensitySteps = 16384.0;  // in an optical depth of 1
const float kColourSteps = 131072.0;  // in a radiance of 1: 16 fits in 21 bits
const uint kTilePixels = kPixelGroup * kPixelGroup;

// `pixel` counts from the band's first, here and below. Each tile keeps its pixels together.
uint tileOf(ivec2 pixel) { return uint((pixel.y >> 3) * band.tilesAcross + (pixel.x >> 3)); }
uint placeInTile(ivec2 pixel) { return uint(((pixel.y & 7) << 3) | (pixel.x & 7)); }
uint pixelSlot(ivec2 pixel) { return tileOf(pixel) * kTilePixels + placeInTile(pixel); }
uint layerSlot(ivec2 pixel, int layer, int layers) {
  return (tileOf(pixel) * layers + layer) * kTilePixels + placeInTile(pixel);
}
uint frontSlot(ivec2 tile) { return uint(tile.y * band.tilesAcross * 2 + tile.x); }

ivec2 bandSize() { return band.end - band.first; }
DepthRange rangeAt(ivec2 pixel) { return unpackRange(texelFetch(ranges, pixel, 0)); }

uint packFront(float depth, float freePath) {
  return (floatBitsToUint(depth) & ~255u) | uint(clamp(8.0 * log2(freePath) + 160.0, 0.0, 255.0));
}
float frontDepth(uint front) { return uintBitsToFloat(front & ~255u); }
float frontFreePath(uint front) { return exp2((float(front & 255u) - 160.0) / 8.0); }
