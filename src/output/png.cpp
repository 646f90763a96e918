// libdeflate does the work: it is several times faster than the zlib behind libpng and stb.

#include <libdeflate.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "output/picture_files.h"

namespace pelage {
namespace {

std::string bigEndian(std::size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
          static_cast<char>(value >> 8U), static_cast<char>(value)};
}

void appendPngChunk(std::string& file, std::string_view type, std::string_view data) {
  std::uint32_t crc = libdeflate_crc32(0, type.data(), type.size());
  crc = libdeflate_crc32(crc, data.data(), data.size());
  file.append(bigEndian(data.size()));
  file.append(type);
  file.append(data);
  file.append(bigEndian(crc));
}

// Each row as its difference from the row above: PNG's "Up" filter.
template <int Channels>
std::vector<std::uint8_t> filteredRows(std::span<const glm::u8vec4> pixels, glm::ivec2 size) {
  constexpr std::uint8_t kUpFilter = 2;
  const auto width = static_cast<std::size_t>(size.x);
  std::vector<std::uint8_t> rows((1 + Channels * width) * size.y);
  const std::vector<glm::u8vec4> black(width, glm::u8vec4(0));
  const glm::u8vec4* above = black.data();
  std::uint8_t* out = rows.data();
  for (int y = 0; y < size.y; ++y) {
    const glm::u8vec4* row = &pixels[y * width];
    *out++ = kUpFilter;
    for (std::size_t x = 0; x < width; ++x, out += Channels) {
      const glm::u8vec4 difference = row[x] - above[x];
      std::memcpy(out, &difference, Channels);
    }
    above = row;
  }
  return rows;
}

std::string deflated(std::span<const std::uint8_t> bytes) {
  constexpr int kLevel = 2;  // fur is too noisy for the slower levels to gain much
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
  packed.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                         packed.data(), packed.size()));
  return packed;
}

}  // namespace

std::string encodePng(std::span<const glm::u8vec4> pixels, glm::ivec2 size, bool alpha) {
  constexpr char kBitDepth = 8;
  const char colourType = alpha ? 6 : 2;
  std::string file = "\x89PNG\r\n\x1a\n";
  appendPngChunk(
      file, "IHDR",
      bigEndian(size.x) + bigEndian(size.y) + std::string{kBitDepth, colourType, 0, 0, 0});
  appendPngChunk(file, "sRGB", std::string(1, '\0'));
  appendPngChunk(file, "IDAT",
                 deflated(alpha ? filteredRows<4>(pixels, size) : filteredRows<3>(pixels, size)));
  appendPngChunk(file, "IEND", "");
  return file;
}

std::string encodePng(const Image& image) {
  const bool alpha = std::ranges::any_of(image.pixels, [](glm::u8vec4 p) { return p.a < 255; });
  return encodePng(image.pixels, image.size, alpha);
}

}  // namespace pelage
