// The decoders behind loadHdrImage(). `name` is for error messages.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/hdr_image.h"

namespace pelage {

HdrImage decodeRadiance(std::string_view bytes, const std::string& name);
HdrImage decodeExr(std::string_view bytes, const std::string& name);

// Throws if an image of that size is empty, is past the limit or does not fit in memory.
void checkHdrSize(std::int64_t width, std::int64_t height, const std::string& name);

}  // namespace pelage
