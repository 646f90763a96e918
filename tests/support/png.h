#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <string>

// PNG files of any depth and with any chunks, stored without compression. Their checksums are
// zero, which Pelage's decoder does not look at.
namespace pelage {

inline constexpr char kPngGrey = 0;
inline constexpr char kPngRgba = 6;

inline std::string pngNumber(std::size_t n) {
  return {static_cast<char>(n >> 24U), static_cast<char>(n >> 16U), static_cast<char>(n >> 8U),
          static_cast<char>(n)};
}

inline std::string pngChunk(const std::string& type, const std::string& data) {
  return pngNumber(data.size()) + type + data + pngNumber(0);
}

// Each of the `rows` starts with its filter byte.
inline std::string pngFile(glm::ivec2 size, char bits, char colourType, const std::string& rows,
                           const std::string& otherChunks = "") {
  constexpr std::size_t kBlock = 65535;
  std::string zlib = "\x78\x01";
  for (std::size_t at = 0; at < rows.size(); at += kBlock) {
    const std::size_t n = std::min(kBlock, rows.size() - at);
    for (const std::size_t byte : {std::size_t{at + n == rows.size()}, n, n >> 8U, ~n, ~n >> 8U}) {
      zlib += static_cast<char>(byte);
    }
    zlib.append(rows, at, n);
  }
  const std::string header =
      pngNumber(size.x) + pngNumber(size.y) + std::string{bits, colourType, 0, 0, 0};
  return "\x89PNG\r\n\x1A\n" + pngChunk("IHDR", header) + otherChunks +
         pngChunk("IDAT", zlib + pngNumber(0)) + pngChunk("IEND", "");
}

}  // namespace pelage
