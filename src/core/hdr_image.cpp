#include "core/hdr_image.h"

#include <algorithm>

#include "core/files.h"
#include "core/hdr_formats.h"
#include "core/image_file.h"
#include "core/memory.h"
#include "core/parallel.h"

namespace pelage {
namespace {

void makeFinite(std::span<glm::vec3> row) {
  constexpr float kBrightest = 1e9f;  // the sun, in cd/m²; sums of it cannot overflow
  glm::vec3 last(0);
  for (glm::vec3& pixel : row) {
    if (std::isfinite(pixel.r + pixel.g + pixel.b)) {
      last = {std::clamp(pixel.r, 0.f, kBrightest), std::clamp(pixel.g, 0.f, kBrightest),
              std::clamp(pixel.b, 0.f, kBrightest)};
    }
    pixel = last;
  }
}

// The weight of one source row or column in a resized one.
struct Tap {
  int from, to;
  float weight;
};

std::vector<Tap> tapsOf(int from, int to) {
  const double scale = static_cast<double>(from) / to, width = std::max(scale, 1.0);
  std::vector<Tap> taps;
  for (int i = 0; i < to; ++i) {
    const double start = (i + 0.5) * scale - width / 2, end = start + width;
    for (auto at = static_cast<int>(std::floor(start)); at < end; ++at) {
      const double shared = std::min<double>(end, at + 1) - std::max<double>(start, at);
      taps.push_back({std::clamp(at, 0, from - 1), i, static_cast<float>(shared / width)});
    }
  }
  return taps;
}

}  // namespace

bool namesHdrImage(const std::string& path) {
  return extensionOf(path) == ".hdr" || extensionOf(path) == ".exr";
}

void checkHdrSize(std::int64_t width, std::int64_t height, const std::string& name) {
  if (width <= 0 || height <= 0) fail("{}: has no pixels. Save it again.", name);
  if (width > kMaxImageSide || height > kMaxImageSide) {
    fail("{}: is {}x{} pixels, and the limit is {} a side. Scale it down.", name, width, height,
         kMaxImageSide);
  }
  // Half as much again is for the smaller copies that are made of it.
  checkMemory(width * height * sizeof(glm::vec3) * 3 / 2, name);
}

HdrImage loadHdrImage(const std::string& path) {
  const std::string bytes = readFile(path);
  if (bytes.starts_with("#?")) return decodeRadiance(bytes, path);
  if (!bytes.starts_with("\x76\x2f\x31\x01")) {
    fail("{}: is not a Radiance .hdr or an OpenEXR image. Save it as one of those.", path);
  }
  HdrImage image = decodeExr(bytes, path);
  parallelFor(
      image.size.y, [&](std::size_t y) { makeFinite(image.row(y)); }, 16);
  return image;
}

HdrImage resized(const HdrImage& image, glm::ivec2 size) {
  if (size == image.size) return image;
  const std::vector<Tap> columns = tapsOf(image.size.x, size.x);
  const std::vector<Tap> rows = tapsOf(image.size.y, size.y);
  HdrImage result(size);
  const auto fillRow = [&](std::size_t y) {
    const std::span<glm::vec3> to = result.row(y);
    for (const Tap& row : rows) {
      if (row.to != static_cast<int>(y)) continue;
      const std::span<const glm::vec3> from = image.row(row.from);
      for (const Tap& column : columns) {
        to[column.to] += row.weight * column.weight * from[column.from];
      }
    }
  };
  parallelFor(size.y, fillRow, 8);
  return result;
}

}  // namespace pelage
