#pragma once

#include <span>
#include <string>

#include "core/image.h"

namespace pelage {

// Throws, naming the character, unless the embedded font can draw all of `text`.
void checkLabel(std::string_view text);

// White UTF-8 text on a dark plate, in the embedded font: sRGB with straight alpha. The first line
// is a heading `height` pixels tall, and the rest are smaller. A line too long for `room` shrinks,
// and then ends in an ellipsis; lines that find no room are left out.
Image drawLabel(std::span<const std::string> lines, float height, glm::ivec2 room);

}  // namespace pelage
