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

inline constexpr int kMaxImageSide = 16384;

// Decode PNG, JPEG, BMP or TGA bytes. `name` is for the error message.
Image decodeImage(std::string_view bytes, const std::string& name);
Image16 decodeImage16(std::string_view bytes, const std::string& name);

// From the header alone. Throws if the image is past the limit.
glm::ivec2 imageSize(std::string_view bytes, const std::string& name);

Image loadImage(const std::string& path);
Image16 loadImage16(const std::string& path);

// What lies outside the image.
enum class Wrap { Repeat, Clamp, Mirror };

// Bilinear, from 0 to 1. V runs down the image.
glm::vec4 sampleImage(const Image& image, glm::vec2 uv, Wrap wrapU = Wrap::Repeat,
                      Wrap wrapV = Wrap::Repeat, bool nearest = false);
glm::vec4 sampleImage(const Image16& image, glm::vec2 uv, Wrap wrapU = Wrap::Repeat,
                      Wrap wrapV = Wrap::Repeat, bool nearest = false);

}  // namespace pelage
