#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace pelage {

// A finite number with a decimal point, whatever the locale; none unless it is all of the text.
std::optional<double> parseNumber(std::string_view text);

// The one of `words` that `typed` is most likely a slip for. `words` must not be empty.
std::string nearestWord(std::string_view typed, std::span<const std::string> words);

// "a, b or c"
std::string alternatives(std::span<const std::string> words);

}  // namespace pelage
