#pragma once

#include <algorithm>

#include "core/image.h"
#include "output/picture_files.h"

namespace pelage {

inline bool isPng(std::string_view bytes) {
  return bytes.starts_with("\x89PNG");
}

inline std::string_view textureExtension(const Image& image) {
  return !image.file || isPng(*image.file) ? "png" : "jpg";
}

// A texture as a PNG or JPEG file: the one that it came from, if there is one.
inline std::string textureFile(const Image& image) {
  if (image.file) return *image.file;
  const bool alpha = std::ranges::any_of(image.pixels, [](glm::u8vec4 p) { return p.a < 255; });
  return encodePng(image.pixels, image.size, alpha);
}

}  // namespace pelage
