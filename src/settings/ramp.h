#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/colour.h"

namespace pelage {

struct RampStop {
  float position = 0;  // from 0 at the root to 1 at the tip
  Colour colour;
  float opacity = 1;
};

// Colours along a strand, in order of position. Two stops at one position make a sharp edge.
using Ramp = std::vector<RampStop>;

inline constexpr std::size_t kMostRampStops = 32;

// From "0.5 clear, 0.6 #c8a060, 1 #10080480": positions, each with #rrggbb, #rrggbbaa or clear.
std::optional<Ramp> parseRamp(std::string_view text);
std::string formatRamp(const Ramp& ramp);

// Linear and premultiplied. The first and last stops hold to the ends.
glm::vec4 rampAt(const Ramp& ramp, float position);

}  // namespace pelage
