#pragma once

#include <glm/glm.hpp>
#include <span>
#include <string>
#include <vector>

namespace pelage {

// Linear RGB, top row first.
struct HdrImage {
  glm::ivec2 size{0};
  std::vector<glm::vec3> pixels;

  HdrImage() = default;
  explicit HdrImage(glm::ivec2 sides)
      : size(sides), pixels(static_cast<std::size_t>(sides.x) * sides.y) {}

  std::span<glm::vec3> row(std::size_t y) { return std::span(pixels).subspan(y * size.x, size.x); }
  std::span<const glm::vec3> row(std::size_t y) const {
    return std::span(pixels).subspan(y * size.x, size.x);
  }
};

// Whether the name ends in .hdr or .exr.
bool namesHdrImage(const std::string& path);

// A Radiance or OpenEXR file. What is negative becomes 0, and a pixel that is not finite takes the
// colour of the one before it.
HdrImage loadHdrImage(const std::string& path);

// Averaged over each pixel's area where it shrinks, and interpolated where it grows.
HdrImage resized(const HdrImage& image, glm::ivec2 size);

}  // namespace pelage
