#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

// Storage blocks of a batch. Lower bindings are free for whatever fills it.
const uint kSpanStartBuffer = 7;
const uint kSpanShapeBuffer = 8;
const uint kSpanColourBuffer = 9;
const uint kSpanItemBuffer = 10;
const uint kSpanCounterBuffer = 11;

// Storage blocks of the rasteriser.
const uint kFrontBuffer = 0;
const uint kTileDepthBuffer = 1;
const uint kSlabBuffer = 2;
const uint kColourSumBuffer = 3;
const uint kSolidBuffer = 4;

const uint kOpaqueDepthUnit = 4;
const uint kRangeUnit = 5;

const uint kBatchBits = 20;
const uint kBatchSlots = 1u << kBatchBits;  // the most spans in one batch
const uint kMostSegments = 255;
const uint kMostPieces = 2048;  // of one span: what the bits of an item above its slot can name
const uint kSharesAnItem = 3;   // which each have a thread, but for splats
const uint kItemRun = 32;

const float kLodFade = 0.1f;  // the share of the kept ranks that are narrowing away

const int kFrontTile = 4;  // pixels a side that share a nearest depth
const int kPyramidLevels = 5;

// What all the spans of a batch share.
struct SpanStyle {
  uint slots;
  uint spareItems;  // room in the work list beyond one item a slot
  uint segments;    // 0 chooses for each strand
  float tip;        // width there, as a share of the root's
  float curlTurns;
  float freePath;   // m that a ray goes among these strands, on average, before it meets one
  float opacity;    // strands that each one stands for, without being wider
  float lodCut;     // the rank, from 0 to 1, from which none is drawn; 0 draws them all
  uint cull;        // drop strands outside the view or behind the depth pyramid
  uint occlude;     // the pyramid is there
  uint rasterised;  // in compute, and not as ribbons
  uint ribbonSegments;
  uint exact;       // strands about a pixel wide or more get none of the rasteriser's shortcuts
  uint joints;      // between the spans of one strand: 0 where a strand is one span
  uint splats;      // they are all so thin that they are drawn as points: see splats.glsl
  uint litParts;    // of each span, with four lit points to each
  float smoothing;  // of the pixels that they cover, from 0 to 1: see smooth.comp
  float padding0, padding1, padding2;
};

struct SpanCounters {
  uint groupsX, groupsY, groupsZ;  // of the rasteriser's dispatch; all 0 with nothing to draw
  uint items;
  uint spareItemsTaken;
  uint drawn;
};

// Large pictures are rasterised in bands of rows.
struct RasterBand {
  ivec2 first;  // pixel
  ivec2 end;
  int tilesAcross;  // of kPixelGroup pixels
  float perReach;   // for slabOf()
  uint hides;       // some tiles have a depth beyond which nothing shows
  uint smooths;     // smooth.comp will run
};

SHARED_END
