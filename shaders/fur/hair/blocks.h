#pragma once
#include "fur/blocks.h"
SHARED_BEGIN

// Storage blocks. A long layer has no state for each strand, so the first two take its places.
const uint kCurveBuffer = kDirectionBuffer;
const uint kFollowBuffer = kSwingBuffer;
const uint kGuideBuffer = 7;
const uint kNodeBuffer = 8;
const uint kVolumeBuffer = 9;
const uint kGuideLinkUnit = 2;
const uint kHairBlock = kSwayBlock;

const int kMostLinks = 31;
const uint kGuideGroup = 128;  // threads, one for each link of as many whole guides as fit

// An entry of the guide buffer is the id of the strand that it is modelled on.
const uint kNoGuide = 0xffffffffu;

// The curve buffer starts with this many pairs of words for each strand: its three curves, the
// weights of the last two, and its root's offset. Then each curve has one pair for its root's width
// and its tip's colour, and one for each link: its direction, and its length and width as halves.
// Lengths are shares of fur.length, and widths of fur.width.
const uint kCurveStrandPairs = 3;

// The volume wraps round. It has a density for each cell, and then a count and a sum of velocities
// for each block of eight cells.
const uint kVolumeSide = 64;
const uint kVolumeCells = kVolumeSide * kVolumeSide * kVolumeSide;
const uint kVolumeWords = kVolumeCells + kVolumeCells / 2;

// A point of a guide, relative to its root. In the root's own node, the position and velocity are
// relative to the anchor, and `tension` is how far the guide moved in the last step.
struct GuideNode {
  vec3 position;  // m
  float tension;  // in the link before it: m/s² times the mass of a mean link
  vec3 velocity;  // m/s
  // Of a curve, as halves: the density of the volume above which it is crowded, and the voxels that
  // its link keeps from the body. Both are measured in its style, so that neither disturbs that.
  uint room;
};

struct HairParams {
  mat4 stretch;  // upright from the model's axes, with model.scale; it keeps volumes
  uint links;
  uint guides;       // entries in use
  uint guideStride;  // between one node of a guide and the next
  uint anchor;       // the vertex that the volume travels with
  uint firstCurve;   // pair in the curve buffer; 0 for grown hair
  uint ownWidths;    // the curves have widths
  uint ownTaper;     // and those along them count
  uint ownColours;
  uint piecesALink;   // as drawn
  float styleLength;  // m from the root over which a grown strand's style lets go
  float bendLength;   // m of a strand that its own weight bends by about a radian
  float frequency;    // rad/s of its slowest swing
  float cell;         // m, of the volume
  float room;         // the density of the volume above which grown hair is crowded
  float pressure;     // m/s² at most, on a crowded node
  uint padding;
};

// One dispatch over a layer's guides.
struct GuidePass {
  float stepSeconds;
  uint settling;  // it is damped to come to rest, and no time passes
  uint unloaded;  // guides are placed as they are styled, with no force on them
  uint all;       // are placed; otherwise only those that are new
  // Lengths of loops. Drivers unroll constant ones, and then take many seconds to compile.
  int substeps;
  int lookouts;
  int stencil;
  int padding;
};
const uint kGuidePassBlock = kSpanStyleBlock;
const uint kNewGuide = 0x80000000u;  // in its entry

SHARED_END
