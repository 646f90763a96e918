#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <string>

namespace pelage {

// The bytes of an image file whose pixel (x, y), from the top left, is `rgba(x, y)`, each 0 to 255.
inline std::string tgaImage(glm::ivec2 size, const std::function<glm::ivec4(int, int)>& rgba) {
  std::string bytes;
  for (const int byte : {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, size.x % 256, size.x / 256,
                         size.y % 256, size.y / 256, 32, 0x28}) {
    bytes += static_cast<char>(byte);
  }
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const glm::ivec4 pixel = rgba(x, y);
      for (const int byte : {pixel.b, pixel.g, pixel.r, pixel.a}) bytes += static_cast<char>(byte);
    }
  }
  return bytes;
}

inline std::string greyImage(glm::ivec2 size, const std::function<int(int, int)>& grey) {
  return tgaImage(size, [&](int x, int y) { return glm::ivec4(glm::ivec3(grey(x, y)), 255); });
}

}  // namespace pelage
