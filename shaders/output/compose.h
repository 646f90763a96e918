#pragma once

#include "gpu/shared.h"

SHARED_BEGIN

const uint kSideAUnit = 0;
const uint kSideBUnit = 1;
const uint kLabelAUnit = 2;
const uint kLabelBUnit = 3;

// In pixels of the whole picture.
struct ComposeBlock {
  ivec2 labelA;  // top left corners
  ivec2 labelB;
  int split;    // the first column that shows B
  int leftOfB;  // the column where B's own picture starts
  int dividerWidth;
  int labelled;
  int linear;  // pictures are linear and premultiplied, not sRGB with straight alpha
  int padding0, padding1, padding2;
};

SHARED_END
