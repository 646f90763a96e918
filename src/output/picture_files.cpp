// libdeflate compresses both formats: it is several times faster than the zlib behind libpng, stb
// and OpenEXR 3.1.

#include "output/picture_files.h"

#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>
#include <half.h>
#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "core/parallel.h"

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

template <class Value>
void appendRaw(std::string& bytes, Value value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

// The rows of one ZIP chunk, each as its planes A, B, G and R.
template <class Value>
std::string exrChunk(std::span<const glm::vec4> pixels, std::size_t width) {
  const float largest = std::numeric_limits<Value>::max();
  std::vector<Value> values(4 * pixels.size());
  Value* out = values.data();
  for (std::size_t row = 0; row < pixels.size(); row += width) {
    for (int c = 3; c >= 0; --c) {
      for (const glm::vec4& pixel : pixels.subspan(row, width))
        *out++ = std::min(pixel[c], largest);
    }
  }
  // The predictor: even bytes and then odd ones, each as its difference from the one before.
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
  const std::size_t size = values.size() * sizeof(Value);
  std::vector<std::uint8_t> predicted(size);
  std::uint8_t* next = predicted.data();
  std::uint8_t before = 128;
  for (const std::size_t first : {0, 1}) {
    for (std::size_t i = first; i < size; i += 2)
      *next++ = bytes[i] - std::exchange(before, bytes[i]) + 128;
  }
  std::string packed = deflated(predicted);
  return packed.size() < size ? packed : std::string(bytes, bytes + size);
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

std::string encodeExr(std::span<const glm::vec4> pixels, glm::ivec2 size, ExrPrecision precision) {
  constexpr int kChunkRows = 16;  // the format's, for ZIP
  const bool half = precision == ExrPrecision::Half;
  const auto width = static_cast<std::size_t>(size.x);
  std::vector<std::string> chunks((size.y + kChunkRows - 1) / kChunkRows);
  const auto pack = [&](std::size_t c) {
    const auto rest = pixels.subspan(c * kChunkRows * width);
    const auto rows = rest.first(std::min(rest.size(), kChunkRows * width));
    chunks[c] = half ? exrChunk<Imath::half>(rows, width) : exrChunk<float>(rows, width);
  };
  parallelFor(chunks.size(), pack, 1);

  Imf::Header header(size.x, size.y);
  header.compression() = Imf::ZIP_COMPRESSION;
  for (const char* name : {"R", "G", "B", "A"}) {
    header.channels().insert(name, Imf::Channel(half ? Imf::HALF : Imf::FLOAT));
  }
  Imf::StdOSStream attributes;
  header.writeTo(attributes);
  std::string file;
  appendRaw(file, std::array{Imf::MAGIC, Imf::EXR_VERSION});
  file += attributes.str();
  std::uint64_t offset = file.size() + sizeof offset * chunks.size();
  for (const std::string& chunk : chunks) {
    appendRaw(file, offset);
    offset += sizeof(glm::ivec2) + chunk.size();
  }
  file.reserve(offset);
  for (std::size_t c = 0; c < chunks.size(); ++c) {
    appendRaw(file, glm::ivec2(c * kChunkRows, chunks[c].size()));  // its first row, and its length
    file += chunks[c];
  }
  return file;
}

}  // namespace pelage
