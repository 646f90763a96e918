#include "core/image.h"

#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <type_traits>

#include "core/error.h"
#include "core/files.h"

namespace pelage {

namespace {

int lengthOf(std::string_view bytes) {
  return static_cast<int>(std::min<std::uintmax_t>(bytes.size(), kMaxFileBytes));
}

template <class Channel>
ImageOf<Channel> decode(std::string_view bytes, const std::string& name) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int length = lengthOf(bytes);
  ImageOf<Channel> image{.size = imageSize(bytes, name)};
  glm::ivec2& size = image.size;
  std::unique_ptr<void, decltype(&stbi_image_free)> decoded(nullptr, stbi_image_free);
  if constexpr (std::is_same_v<Channel, std::uint8_t>) {
    decoded.reset(stbi_load_from_memory(data, length, &size.x, &size.y, nullptr, 4));
  } else {
    decoded.reset(stbi_load_16_from_memory(data, length, &size.x, &size.y, nullptr, 4));
  }
  if (!decoded || size.x <= 0 || size.y <= 0) {
    fail("{}: the image is damaged or cut short. Save it again.", name);
  }
  const auto* pixels = static_cast<const glm::vec<4, Channel>*>(decoded.get());
  image.pixels.assign(pixels, pixels + static_cast<std::ptrdiff_t>(size.x) * size.y);
  return image;
}

// The two texels either side of a coordinate, and the weight of the second.
struct Taps {
  int first;
  int second;
  float blend;
};

inline Taps tapsAt(float coordinate, int size, Wrap wrap, bool nearest) {
  if (!(coordinate >= 0 && coordinate <= 1)) {
    if (wrap == Wrap::Repeat) coordinate -= std::floor(coordinate);
    if (wrap == Wrap::Mirror) coordinate = std::abs(std::remainder(coordinate, 2.f));
    coordinate = coordinate > 0 ? std::min(coordinate, 1.f) : 0;  // NaN becomes 0 too
  }
  const float shifted = coordinate * static_cast<float>(size) + 0.5f;
  const int second = static_cast<int>(shifted);
  const float blend = shifted - static_cast<float>(second);
  const bool repeat = wrap == Wrap::Repeat;
  const int before = repeat ? size - 1 : 0;
  const int after = repeat ? 0 : size - 1;
  return {second > 0 ? second - 1 : before, second < size ? second : after,
          nearest ? glm::step(0.5f, blend) : blend};
}

template <class Channel>
glm::vec4 bilinear(const ImageOf<Channel>& image, Taps x, Taps y) {
  const auto row = [&](int index) {
    const auto* pixels = &image.pixels[static_cast<std::size_t>(index) * image.size.x];
    const glm::vec4 left(pixels[x.first]);
    return left + (glm::vec4(pixels[x.second]) - left) * x.blend;
  };
  const glm::vec4 top = row(y.first);
  return (top + (row(y.second) - top) * y.blend) /
         static_cast<float>(std::numeric_limits<Channel>::max());
}

}  // namespace

glm::ivec2 imageSize(std::string_view bytes, const std::string& name) {
  glm::ivec2 size(0);
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), lengthOf(bytes),
                            &size.x, &size.y, nullptr) == 0) {
    fail(
        "{}: is not an image that can be read. Save it as PNG, JPEG, BMP or TGA, at most {} pixels "
        "a side.",
        name, kMaxImageSide);
  }
  // A BMP that stores its top row first has a negative height.
  if (size.x > kMaxImageSide || size.y > kMaxImageSide || size.y < -kMaxImageSide) {
    fail("{}: is {}x{} pixels, and the limit is {} a side. Scale it down.", name, size.x, size.y,
         kMaxImageSide);
  }
  return glm::abs(size);
}

Image decodeImage(std::string_view bytes, const std::string& name) {
  return decode<std::uint8_t>(bytes, name);
}

Image16 decodeImage16(std::string_view bytes, const std::string& name) {
  return decode<std::uint16_t>(bytes, name);
}

Image loadImage(const std::string& path) {
  return decodeImage(readFile(path), path);
}

Image16 loadImage16(const std::string& path) {
  return decodeImage16(readFile(path), path);
}

glm::vec4 sampleImage(const Image& image, glm::vec2 uv, Wrap wrapU, Wrap wrapV, bool nearest) {
  return bilinear(image, tapsAt(uv.x, image.size.x, wrapU, nearest),
                  tapsAt(uv.y, image.size.y, wrapV, nearest));
}

glm::vec4 sampleImage(const Image16& image, glm::vec2 uv, Wrap wrapU, Wrap wrapV, bool nearest) {
  return bilinear(image, tapsAt(uv.x, image.size.x, wrapU, nearest),
                  tapsAt(uv.y, image.size.y, wrapV, nearest));
}

}  // namespace pelage
