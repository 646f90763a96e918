#pragma once

#include <glm/glm.hpp>
#include <span>

#include "core/atomic_file.h"

namespace pelage {

// Pixels come top row first. These may run on any thread.

// sRGB, with straight alpha if `alpha`.
void writePng(AtomicFile& file, std::span<const glm::u8vec4> pixels, glm::ivec2 size, bool alpha);

enum class ExrPrecision { Half, Float };
// RGBA, compressed without loss.
void writeExr(AtomicFile& file, std::span<const glm::vec4> pixels, glm::ivec2 size,
              ExrPrecision precision);

}  // namespace pelage
