#pragma once

#include <glm/glm.hpp>
#include <span>
#include <string>

#include "core/image.h"

namespace pelage {

// The bytes of image files. Pixels come top row first. These may run on any thread.

// sRGB, with straight alpha if `alpha`.
std::string encodePng(std::span<const glm::u8vec4> pixels, glm::ivec2 size, bool alpha);
// With alpha if any pixel needs it.
std::string encodePng(const Image& image);

enum class ExrPrecision { Half, Float };
// RGBA, compressed without loss.
std::string encodeExr(std::span<const glm::vec4> pixels, glm::ivec2 size, ExrPrecision precision);

}  // namespace pelage
