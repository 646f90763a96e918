#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/image_file.h"

namespace pelage {

// RGBA pixels, top row first, as the file stores them: no colour space is applied.
template <class Channel>
struct ImageOf {
  glm::ivec2 size{0};
  std::vector<glm::vec<4, Channel>> pixels;
  // The PNG or JPEG that a model's texture came from, so that an export need not encode it again.
  std::shared_ptr<const std::string> file;
};
using Image = ImageOf<std::uint8_t>;

// As it is stored, which is how a model's UVs mean a texture. `name` is for error messages.
Image decodeImage(std::string_view bytes, const std::string& name);

// Upright, as a viewer shows it.
Image loadImage(const std::string& path);

// What lies outside the image.
enum class Wrap { Repeat, Clamp, Mirror };

// Bilinear, from 0 to 1. V runs down the image.
glm::vec4 sampleImage(const Image& image, glm::vec2 uv, Wrap wrapU = Wrap::Repeat,
                      Wrap wrapV = Wrap::Repeat, bool nearest = false);

// The same, but texels whose alpha is below `cutoff` lend no colour to those beside them.
glm::vec4 sampleCutOut(const Image& image, glm::vec2 uv, Wrap wrapU, Wrap wrapV, float cutoff);

// Pixel `at` of the image when it is stretched to `size`.
glm::u8vec4 resampled(const Image& image, glm::ivec2 at, glm::ivec2 size);

// The weights of red, green, blue and alpha in a grey value: BT.709 luma.
inline constexpr glm::vec4 kGreyWeights{0.2126f, 0.7152f, 0.0722f, 0};

// What lies under strokes painted on a clear layer: 1 if they are mostly dark, and else 0.
float backingOf(const Image& image);

// An upright image of values. It keeps the file's depth and channels, so a large mask stays small.
class MapImage {
 public:
  explicit MapImage(const std::string& path);

  // Bilinear and clamped, from 0 to 1. With a `backing`, the image is laid over that grey.
  glm::vec4 sample(glm::vec2 uv, std::optional<float> backing = {}) const;
  float backing() const;  // as backingOf()
  bool isOneColour() const;

 private:
  StoredImage image_;
  Orientation orientation_;
};

}  // namespace pelage
