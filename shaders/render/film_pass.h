#pragma once
#include "gpu/shared.h"
SHARED_BEGIN

struct FilmPass {
  float share;  // of the new exposure in the mean, or of the coarser level in the bloom
  float level;  // of the bloom to read
  uint dither;
  uint padding;
};

SHARED_END

#ifndef __cplusplus
layout(std140, binding = kPassBlock) uniform FilmBlock {
  FilmPass film;
};
layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
#endif
