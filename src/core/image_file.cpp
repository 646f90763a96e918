#include "core/image_file.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <cerrno>

#include "core/files.h"
#include "core/memory.h"

namespace pelage {

namespace {

const std::uint8_t* dataOf(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

int lengthOf(std::string_view bytes) {
  return static_cast<int>(std::min<std::uintmax_t>(bytes.size(), kMaxFileBytes));
}

bool isWebp(std::string_view bytes) {
  return bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP";
}

bool isPng(std::string_view bytes) {
  return bytes.starts_with("\x89PNG");
}

bool isJpeg(std::string_view bytes) {
  return bytes.starts_with("\xFF\xD8");
}

// Empty past the end, as below.
std::string_view from(std::string_view bytes, std::size_t offset) {
  return bytes.substr(std::min(offset, bytes.size()));
}

std::size_t numberAt(std::string_view bytes, std::size_t offset, std::size_t width,
                     bool bigEndian) {
  const std::string_view digits = from(bytes, offset).substr(0, width);
  if (digits.size() < width) return 0;
  std::size_t number = 0;
  for (std::size_t i = 0; i < width; ++i) {
    number = number << 8U | dataOf(digits)[bigEndian ? i : width - 1 - i];
  }
  return number;
}

[[noreturn]] void failDamaged(const std::string& name) {
  fail("{}: the image is damaged or cut short. Save it again.", name);
}

[[noreturn]] void failMemory(const std::string& name) {
  throw MemoryError(fmt::format(
      "{}: there is not enough memory to decode it. Scale it down, or close other programs.",
      name));
}

// All but the samples.
StoredImage readHeader(std::string_view bytes, const std::string& name) {
  StoredImage image;
  glm::ivec2& size = image.size;
  if (isWebp(bytes)) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(dataOf(bytes), bytes.size(), &features) != VP8_STATUS_OK) failDamaged(name);
    if (features.has_animation != 0) fail("{}: is an animation. Save one frame of it.", name);
    return {.size = {features.width, features.height}, .channels = 4};
  }
  const bool known =
      stbi_info_from_memory(dataOf(bytes), lengthOf(bytes), &size.x, &size.y, &image.channels) != 0;
  // stb refuses the header of a very large PNG, whose size comes first.
  if (!known && isPng(bytes)) {
    const auto side = [&](std::size_t at) {
      return std::min<std::size_t>(numberAt(bytes, at, 4, true), INT32_MAX);
    };
    size = {side(16), side(20)};
  }
  // A BMP that stores its top row first has a negative height.
  if (size.x > kMaxImageSide || size.y > kMaxImageSide || size.y < -kMaxImageSide) {
    fail("{}: is {}x{} pixels, and the limit is {} a side. Scale it down.", name, size.x, size.y,
         kMaxImageSide);
  }
  if (!known && isPng(bytes)) failDamaged(name);
  if (!known) {
    fail("{}: is not an image that can be read. Save it as PNG, JPEG, WebP, BMP or TGA.", name);
  }
  size = glm::abs(size);
  image.deep = stbi_is_16_bit_from_memory(dataOf(bytes), lengthOf(bytes)) != 0;
  return image;
}

void decodeWebp(std::string_view bytes, const std::string& name, StoredImage& image) {
  WebPDecoderConfig config{};
  if (WebPInitDecoderConfig(&config) == 0) failDamaged(name);
  config.output.colorspace = MODE_RGBA;
  const VP8StatusCode status = WebPDecode(dataOf(bytes), bytes.size(), &config);
  if (status == VP8_STATUS_OUT_OF_MEMORY) failMemory(name);
  if (status != VP8_STATUS_OK) failDamaged(name);
  image.samples.reset(config.output.u.RGBA.rgba, [buffer = config.output](const void*) mutable {
    WebPFreeDecBuffer(&buffer);
  });
}

void decodeWithStb(std::string_view bytes, const std::string& name, int channels,
                   StoredImage& image) {
  const auto with = [&](auto load) -> void* {
    return load(dataOf(bytes), lengthOf(bytes), &image.size.x, &image.size.y, &image.channels,
                channels);
  };
  errno = 0;
  void* samples = image.deep ? with(stbi_load_16_from_memory) : with(stbi_load_from_memory);
  if (samples == nullptr && errno == ENOMEM) failMemory(name);
  image.samples.reset(samples, stbi_image_free);
  if (samples == nullptr || image.size.x <= 0 || image.size.y <= 0) failDamaged(name);
  if (channels != 0) image.channels = channels;
}

// The TIFF structure that holds a file's Exif tags, and whatever follows it.
std::string_view exifIn(std::string_view bytes) {
  constexpr std::string_view kLabel("Exif\0\0", 6);
  const auto unlabelled = [&](std::string_view data) {
    return data.starts_with(kLabel) ? data.substr(kLabel.size()) : data;
  };
  if (isJpeg(bytes)) {
    for (bytes = from(bytes, 2); bytes.starts_with('\xFF') && !bytes.starts_with("\xFF\xDA");
         bytes = from(bytes, 2 + numberAt(bytes, 2, 2, true))) {
      if (from(bytes, 4).starts_with(kLabel)) return unlabelled(from(bytes, 4));
    }
  } else if (isPng(bytes)) {
    for (bytes = from(bytes, 8); !bytes.empty();
         bytes = from(bytes, 12 + numberAt(bytes, 0, 4, true))) {
      if (from(bytes, 4).starts_with("eXIf")) return unlabelled(from(bytes, 8));
    }
  } else if (isWebp(bytes)) {
    for (bytes = from(bytes, 12); !bytes.empty();
         bytes = from(bytes, 8 + (numberAt(bytes, 4, 4, false) + 1) / 2 * 2)) {
      if (bytes.starts_with("EXIF")) return unlabelled(from(bytes, 8));
    }
  }
  return {};
}

}  // namespace

glm::ivec2 imageSize(std::string_view bytes, const std::string& name) {
  return readHeader(bytes, name).size;
}

StoredImage decodeStored(std::string_view bytes, const std::string& name, bool forRgba8) {
  StoredImage image = readHeader(bytes, name);
  const int channels = forRgba8 && !image.deep ? 4 : 0;  // 0 is the file's own
  const std::uint64_t pixels = static_cast<std::uint64_t>(image.size.x) * image.size.y;
  const std::uint64_t decoded = pixels * std::max(channels, image.channels) * (image.deep ? 2 : 1);
  if (decoded > kMaxFileBytes) {
    fail("{}: is {} MiB when decoded, and the limit is {}. Save it with 8 bits a channel.", name,
         decoded >> 20U, kMaxFileBytes >> 20U);
  }
  // The decoders hold the image twice over.
  checkMemory(decoded + std::max(decoded, forRgba8 ? 4 * pixels : 0), name);
  isWebp(bytes) ? decodeWebp(bytes, name, image) : decodeWithStb(bytes, name, channels, image);
  return image;
}

// Exif 2.3, section 4.6.4: a tag of the first directory.
Orientation imageOrientation(std::string_view bytes) {
  constexpr std::size_t kOrientationTag = 0x112;
  constexpr std::size_t kEntryBytes = 12;
  const std::string_view tiff = exifIn(bytes);
  const bool bigEndian = tiff.starts_with("MM");
  const std::string_view directory = from(tiff, numberAt(tiff, 4, 4, bigEndian));
  for (std::size_t i = 0; i < numberAt(directory, 0, 2, bigEndian); ++i) {
    const std::string_view entry = from(directory, 2 + i * kEntryBytes);
    if (numberAt(entry, 0, 2, bigEndian) != kOrientationTag) continue;
    const std::size_t code = numberAt(entry, 8, 2, bigEndian);
    return {code >= 5 && code <= 8,
            {code == 2 || code == 3 || code == 7 || code == 8,
             code == 3 || code == 4 || code == 6 || code == 7}};
  }
  return {};
}

}  // namespace pelage
