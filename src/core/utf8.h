#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pelage {

// Takes one character off the front of `text`, which must not be empty. A byte that starts no
// well-formed sequence (RFC 3629) is taken alone, and gives none.
std::optional<char32_t> takeCharacter(std::string_view& text);

bool isUtf8(std::string_view text);

// Any bytes as one line of UTF-8: %, control characters and bytes that are not UTF-8 become %XX.
std::string escapeBytes(std::string_view bytes);
std::string unescapeBytes(std::string_view text);

}  // namespace pelage
