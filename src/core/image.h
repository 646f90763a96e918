#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace pelage {

// RGBA pixels, top row first, as the file stores them: no colour space is applied.
template <class Channel>
struct ImageOf {
  glm::ivec2 size{0};
  std::vector<glm::vec<4, Channel>> pixels;
};
using Image = ImageOf<std::uint8_t>;
using Image16 = ImageOf<std::uint16_t>;

// Decode PNG, JPEG, BMP or TGA bytes. `name` is for the error message.
Image decodeImage(std::string_view bytes, const std::string& name);
Image16 decodeImage16(std::string_view bytes, const std::string& name);

}  // namespace pelage
