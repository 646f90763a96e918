// Radiance's RGBE pictures (Ward 1991). stb_image reads them too, but on one core, and it takes a
// file that is cut short for a whole one.
#include <algorithm>
#include <array>
#include <charconv>

#include "core/error.h"
#include "core/hdr_formats.h"
#include "core/parallel.h"
#include "core/text.h"

namespace pelage {
namespace {

class RadianceReader {
 public:
  RadianceReader(std::string_view bytes, const std::string& name) : bytes_(bytes), name_(&name) {}

  // The picture's size.
  glm::ivec2 header() {
    for (std::string_view text = line(); !text.empty(); text = line()) {
      if (text.starts_with("FORMAT=") && text.find("rgbe") == text.npos) {
        fail("{}: does not hold RGB colours. Save it as RGBE, or as EXR.", *name_);
      }
    }
    const std::vector<std::string> words = splitList(line(), ' ');
    if (words.size() != 4) damaged();
    if (words[0] != "-Y" || words[2] != "+X") {
      fail("{}: is stored turned or flipped. Save it top row first, or as EXR.", *name_);
    }
    const std::int64_t width = number(words[3]), height = number(words[1]);
    checkHdrSize(width, height, *name_);
    return {width, height};
  }

  // Calls use(x, channel, byte) for each byte of the next row.
  template <class Use>
  void row(int width, const Use& use) {
    const bool packed = width >= 8 && bytes_.size() >= 4 && bytes_.starts_with("\2\2") &&
                        static_cast<std::uint8_t>(bytes_[2]) < kRun;
    if (!packed) {
      const std::uint8_t* flat = take(4 * width);
      for (int i = 0; i < 4 * width; ++i) use(i / 4, i % 4, flat[i]);
      return;
    }
    const std::uint8_t* start = take(4);
    if (start[2] * 256 + start[3] != width) damaged();
    for (int channel = 0; channel < 4; ++channel) {
      for (int x = 0; x < width;) {
        const int code = *take(1);
        const bool run = code > kRun;
        const int count = run ? code - kRun : code;
        if (count == 0 || x + count > width) damaged();
        const std::uint8_t* values = take(run ? 1 : count);
        for (int i = 0; i < count; ++i) use(x + i, channel, values[run ? 0 : i]);
        x += count;
      }
    }
  }

 private:
  static constexpr int kRun = 128;  // a larger code repeats one byte

  [[noreturn]] void damaged() const {
    fail("{}: the image is damaged or cut short. Save it again.", *name_);
  }

  const std::uint8_t* take(int count) {
    if (bytes_.size() < static_cast<std::size_t>(count)) damaged();
    const auto* first = reinterpret_cast<const std::uint8_t*>(bytes_.data());
    bytes_.remove_prefix(count);
    return first;
  }

  std::string_view line() {
    const std::size_t end = bytes_.find('\n');
    if (end == bytes_.npos) damaged();
    const std::string_view text = bytes_.substr(0, end);
    bytes_.remove_prefix(end + 1);
    return text;
  }

  std::int64_t number(std::string_view word) const {
    std::int64_t value = 0;
    if (std::from_chars(word.data(), word.data() + word.size(), value).ec != std::errc()) damaged();
    return value;
  }

  std::string_view bytes_;
  const std::string* name_;
};

}  // namespace

HdrImage decodeRadiance(std::string_view bytes, const std::string& name) {
  RadianceReader reader(bytes, name);
  const glm::ivec2 size = reader.header();
  std::vector<RadianceReader> rowStarts;
  for (int y = 0; y < size.y; ++y) {
    rowStarts.push_back(reader);
    reader.row(size.x, [](int /*x*/, int /*channel*/, std::uint8_t /*byte*/) {});
  }

  constexpr int kBias = 136;         // of the exponent, with the mantissa's 8 bits
  constexpr int kMostExponent = 22;  // keeps a pixel near 1e9, so that sums cannot overflow
  std::array<float, 256> scales{};
  for (int e = 1; e < 256; ++e) scales[e] = std::ldexp(1.f, std::min(e - kBias, kMostExponent));

  HdrImage image(size);
  const auto decodeRow = [&](std::size_t y) {
    const std::span<glm::vec3> pixels = image.row(y);
    rowStarts[y].row(size.x, [&](int x, int channel, std::uint8_t byte) {
      if (channel < 3) {
        pixels[x][channel] = byte;
      } else {
        pixels[x] *= scales[byte];
      }
    });
  };
  parallelFor(size.y, decodeRow, 16);
  return image;
}

}  // namespace pelage
