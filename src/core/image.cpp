#include "core/image.h"

#include <algorithm>
#include <cmath>
#include <new>

#include "core/files.h"
#include "core/memory.h"

namespace pelage {

namespace {

Image toRgba8(const StoredImage& stored, Orientation orientation, const std::string& name) try {
  Image image{.size = orientation.swap(stored.size)};
  const std::size_t count = static_cast<std::size_t>(image.size.x) * image.size.y;
  if (!stored.deep && stored.channels == 4 && orientation == Orientation()) {
    const auto* pixels = static_cast<const glm::u8vec4*>(stored.samples.get());
    image.pixels.assign(pixels, pixels + count);
    return image;
  }
  image.pixels.reserve(count);
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const glm::ivec2 at = orientation.stored(glm::ivec2(x, y), stored.size - 1);
      image.pixels.emplace_back(stored.at(at.x, at.y) / std::uint16_t{256});
    }
  }
  return image;
} catch (const std::bad_alloc&) {
  throw MemoryError(name + ": there is not enough memory to hold it. Scale it down.");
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

template <class Texel>
glm::vec4 bilinear(Taps x, Taps y, const Texel& texel) {
  const auto row = [&](int index) {
    const glm::vec4 left = texel(x.first, index);
    return left + (texel(x.second, index) - left) * x.blend;
  };
  const glm::vec4 top = row(y.first);
  return top + (row(y.second) - top) * y.blend;
}

glm::vec4 texelOf(const Image& image, int x, int y) {
  return image.pixels[static_cast<std::size_t>(y) * image.size.x + x];
}

// `texel` gives values from 0 to `white`.
template <class Texel>
float backingUnder(glm::ivec2 size, float white, const Texel& texel) {
  double lightness = 0;  // above mid-grey, weighted by opacity
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const glm::vec4 value = texel(x, y);
      if (value.a > 0) lightness += value.a * (glm::dot(value, kGreyWeights) - white / 2);
    }
  }
  return lightness > 0 ? 0 : 1;
}

}  // namespace

Image decodeImage(std::string_view bytes, const std::string& name) {
  return toRgba8(decodeStored(bytes, name, true), {}, name);
}

Image loadImage(const std::string& path) {
  const std::string bytes = readFile(path);
  return toRgba8(decodeStored(bytes, path, true), imageOrientation(bytes), path);
}

glm::vec4 sampleImage(const Image& image, glm::vec2 uv, Wrap wrapU, Wrap wrapV, bool nearest) {
  return bilinear(tapsAt(uv.x, image.size.x, wrapU, nearest),
                  tapsAt(uv.y, image.size.y, wrapV, nearest),
                  [&](int x, int y) { return texelOf(image, x, y); }) /
         255.f;
}

glm::vec4 sampleCutOut(const Image& image, glm::vec2 uv, Wrap wrapU, Wrap wrapV, float cutoff) {
  const glm::vec4 plain = sampleImage(image, uv, wrapU, wrapV);
  if (plain.a == 1 || plain.a == 0) return plain;
  const auto solidTexel = [&](int x, int y) {
    const glm::vec4 texel = texelOf(image, x, y) / 255.f;
    return texel.a >= cutoff ? glm::vec4(glm::vec3(texel), 1) : glm::vec4(0);
  };
  const glm::vec4 solid = bilinear(tapsAt(uv.x, image.size.x, wrapU, false),
                                   tapsAt(uv.y, image.size.y, wrapV, false), solidTexel);
  return solid.a > 0 ? glm::vec4(glm::vec3(solid) / solid.a, plain.a) : plain;
}

glm::u8vec4 resampled(const Image& image, glm::ivec2 at, glm::ivec2 size) {
  if (size == image.size) return image.pixels[static_cast<std::size_t>(at.y) * size.x + at.x];
  const glm::vec2 uv = (glm::vec2(at) + 0.5f) / glm::vec2(size);
  return sampleImage(image, uv, Wrap::Clamp, Wrap::Clamp) * 255.f + 0.5f;
}

float backingOf(const Image& image) {
  return backingUnder(image.size, 255, [&](int x, int y) { return texelOf(image, x, y); });
}

MapImage::MapImage(const std::string& path) {
  const std::string bytes = readFile(path);
  image_ = decodeStored(bytes, path, false);
  orientation_ = imageOrientation(bytes);
}

glm::vec4 MapImage::sample(glm::vec2 uv, std::optional<float> backing) const {
  constexpr float kWhite = 65535;
  const glm::vec2 at = orientation_.stored(uv, glm::vec2(1));
  const bool layered = backing && image_.hasAlpha();
  const auto texel = [&](int x, int y) {
    const glm::vec4 value = image_.at(x, y);
    if (!layered) return value;
    return glm::vec4(glm::mix(glm::vec3(*backing * kWhite), glm::vec3(value), value.a / kWhite),
                     value.a);
  };
  return bilinear(tapsAt(at.x, image_.size.x, Wrap::Clamp, false),
                  tapsAt(at.y, image_.size.y, Wrap::Clamp, false), texel) /
         kWhite;
}

float MapImage::backing() const {
  if (!image_.hasAlpha()) return 0;
  return backingUnder(image_.size, 65535, [&](int x, int y) { return glm::vec4(image_.at(x, y)); });
}

bool MapImage::isOneColour() const {
  for (int y = 0; y < image_.size.y; ++y) {
    for (int x = 0; x < image_.size.x; ++x) {
      if (image_.at(x, y) != image_.at(0, 0)) return false;
    }
  }
  return true;
}

}  // namespace pelage
