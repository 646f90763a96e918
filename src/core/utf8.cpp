#include "core/utf8.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <charconv>

namespace pelage {

std::optional<char32_t> takeCharacter(std::string_view& text) {
  constexpr std::array<char32_t, 5> kLeastOfLength = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[0]);
  text.remove_prefix(1);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return lead;
  if (length == 1 || length > 4 || length - 1 > text.size()) return {};
  char32_t character = lead & (0x7FU >> length);
  for (const char next : text.substr(0, length - 1)) {
    const auto byte = static_cast<unsigned char>(next);
    if (std::countl_one(byte) != 1) return {};
    character = (character << 6U) | (byte & 0x3FU);
  }
  const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
  if (character < kLeastOfLength.at(length) || character > 0x10FFFF || surrogate) return {};
  text.remove_prefix(length - 1);
  return character;
}

bool isUtf8(std::string_view text) {
  while (!text.empty()) {
    if (!takeCharacter(text)) return false;
  }
  return true;
}

std::string escapeBytes(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::string_view before = bytes;
    const char32_t character = takeCharacter(bytes).value_or(0);
    if (character < ' ' || character == '%' || character == 0x7F) {
      text += fmt::format("%{:02X}", static_cast<unsigned char>(before[0]));
    } else {
      text += before.substr(0, before.size() - bytes.size());
    }
  }
  return text;
}

std::string unescapeBytes(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    unsigned char byte = 0;
    const char* at = text.data();
    const bool escaped =
        text.size() >= 3 && *at == '%' && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
    bytes += escaped ? static_cast<char>(byte) : *at;
    text.remove_prefix(escaped ? 3 : 1);
  }
  return bytes;
}

}  // namespace pelage
