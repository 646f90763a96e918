#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "settings/paint.h"

// What each brush does. Values are kept a channel at a time, so that the loops over roots compile
// to vector instructions: reopening a scene replays every dab.
namespace pelage {

// As RootPaint has them. Those from kPuff on are 0 where nothing is painted.
enum PaintChannel : std::size_t {
  kCover,
  kLength,
  kGrown,
  kCombX,
  kCombY,
  kPuff,
  kClump,
  kCurl,
  kTrim,
  kRed,
  kGreen,
  kBlue,
  kOpacity,
  kMiddleX,
  kMiddleY,
  kMiddleZ,
  kTipX,
  kTipY,
  kTipZ,
  kPaintChannels
};

// A channel that is empty is all 0.
using PaintChannels = std::array<std::vector<float>, kPaintChannels>;

// Where some roots are, in the rest pose: X, Y and Z apart.
struct RootPlaces {
  using Vectors = std::array<std::vector<float>, 3>;
  Vectors positions, normals, tangents;  // the last two as in TangentFrame
};

// Applies a dab to the roots from `first` on. `unpainted` is what Erase goes back to.
void applyDab(const Dab& dab, const RootPlaces& places, const PaintChannels& unpainted,
              PaintChannels& painted, std::size_t first);

// Whether it paints something that only RootStyle can hold.
bool needsStyle(const Dab& dab);

}  // namespace pelage
