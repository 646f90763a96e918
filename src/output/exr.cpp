#include <tinyexr.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <vector>

#include "core/error.h"
#include "output/picture_files.h"

namespace pelage {

std::string encodeExr(std::span<const glm::vec4> pixels, glm::ivec2 size, ExrPrecision precision) {
  constexpr int kChannels = 4;
  constexpr float kLargestHalf = 65504;
  const bool half = precision == ExrPrecision::Half;

  std::vector<float> values(kChannels * pixels.size());
  std::array<unsigned char*, kChannels> planes{};
  std::array<EXRChannelInfo, kChannels> channels{};
  std::array<int, kChannels> given{};
  std::array<int, kChannels> stored{};
  for (int c = 0; c < kChannels; ++c) {
    channels[c].name[0] = "ABGR"[c];  // the format wants them in alphabetical order
    given[c] = TINYEXR_PIXELTYPE_FLOAT;
    stored[c] = half ? TINYEXR_PIXELTYPE_HALF : TINYEXR_PIXELTYPE_FLOAT;
    float* plane = &values[c * pixels.size()];
    planes[c] = reinterpret_cast<unsigned char*>(plane);
    for (const glm::vec4& pixel : pixels) {
      const float value = pixel[kChannels - 1 - c];
      *plane++ = half ? std::min(value, kLargestHalf) : value;
    }
  }

  EXRImage image;
  InitEXRImage(&image);
  image.images = planes.data();
  image.num_channels = kChannels;
  image.width = size.x;
  image.height = size.y;
  EXRHeader header;
  InitEXRHeader(&header);
  header.channels = channels.data();
  header.num_channels = kChannels;
  header.pixel_types = given.data();
  header.requested_pixel_types = stored.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;

  unsigned char* bytes = nullptr;
  const std::size_t count = SaveEXRImageToMemory(&image, &header, &bytes, nullptr);
  const std::unique_ptr<unsigned char, void (*)(void*)> owner(bytes, std::free);
  if (count == 0) fail("A {}x{} EXR cannot be encoded. Use a smaller size.", size.x, size.y);
  return {reinterpret_cast<const char*>(bytes), count};
}

}  // namespace pelage
