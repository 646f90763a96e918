#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <memory>
#include <string>
#include <string_view>

namespace pelage {

inline constexpr int kMaxImageSide = 16384;

// A decoded image with the channels and the depth that its file has, top row first.
struct StoredImage {
  glm::ivec2 size{0};
  int channels = 0;   // grey; grey and alpha; RGB; or RGBA
  bool deep = false;  // 16 bits a channel, and not 8
  std::shared_ptr<const void> samples;

  bool hasAlpha() const { return channels % 2 == 0; }

  // RGBA, from 0 to 65535.
  glm::u16vec4 at(int x, int y) const {
    const std::size_t first = (static_cast<std::size_t>(y) * size.x + x) * channels;
    const auto sample = [&](int i) -> std::uint16_t {
      return deep ? static_cast<const std::uint16_t*>(samples.get())[first + i]
                  : static_cast<const std::uint8_t*>(samples.get())[first + i] * 257;
    };
    const std::uint16_t alpha = hasAlpha() ? sample(channels - 1) : 65535;
    if (channels < 3) return {glm::u16vec3(sample(0)), alpha};
    return {sample(0), sample(1), sample(2), alpha};
  }
};

// From the header alone. Throws if the image is past the limit. `name` is for error messages.
glm::ivec2 imageSize(std::string_view bytes, const std::string& name);

// PNG, JPEG, WebP, BMP or TGA. With `forRgba8`, the memory that an RGBA copy will take is counted
// too, and 8-bit images have four channels, which decode faster than three.
StoredImage decodeStored(std::string_view bytes, const std::string& name, bool forRgba8);

// How a photograph is turned, by its Exif orientation. From upright to stored, the axes are first
// swapped and then reversed.
struct Orientation {
  bool swapped = false;
  glm::bvec2 reversed{false};

  template <class Vector>
  Vector swap(Vector v) const {
    return swapped ? Vector(v.y, v.x) : v;
  }
  // `last` is the stored image's far corner.
  template <class Vector>
  Vector stored(Vector upright, Vector last) const {
    return glm::mix(swap(upright), last - swap(upright), reversed);
  }
  bool operator==(const Orientation&) const = default;
};

Orientation imageOrientation(std::string_view bytes);

}  // namespace pelage
