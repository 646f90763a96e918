#include "core/image.h"

#include <sys/resource.h>
#include <webp/encode.h>

#include "core/files.h"
#include "core/memory.h"
#include "support/png.h"
#include "support/test_files.h"
#include "support/tga.h"

namespace pelage {
namespace {

TEST(Images, SampleBilinearlyAndWrap) {
  const Image image = decodeImage(greyImage({2, 1}, [](int x, int) { return 255 * x; }), "ramp");
  EXPECT_FLOAT_EQ(sampleImage(image, {0.375f, 0.5f}).r, 0.25f);
  EXPECT_FLOAT_EQ(sampleImage(image, {0, 0}).r, 0.5f);
  EXPECT_FLOAT_EQ(sampleImage(image, {-0.25f, 0}).r, 1);
  EXPECT_FLOAT_EQ(sampleImage(image, {-0.25f, 0}, Wrap::Mirror).r, 0);
  EXPECT_FLOAT_EQ(sampleImage(image, {7.25f, 0}, Wrap::Clamp).r, 1);
  EXPECT_FLOAT_EQ(sampleImage(image, {0.45f, 0}, Wrap::Repeat, Wrap::Repeat, true).r, 0);
  EXPECT_EQ(sampleImage(image, glm::vec2(std::nanf(""))).a, 1);
}

TEST(Images, BadOnesAreRefusedByName) {
  const auto errorFor = [](const std::string& bytes) {
    return errorFrom([&] { decodeImage(bytes, "a.png"); });
  };
  EXPECT_TRUE(mentions(errorFor("not an image"), {"a.png", "PNG"}));
  EXPECT_TRUE(mentions(errorFor("P5 20000 20000 255 "), {"20000x20000", "16384"}));
  EXPECT_TRUE(
      mentions(errorFor(pngFile({60000, 50000}, 8, kPngRgba, "")), {"60000x50000", "16384"}));
  EXPECT_TRUE(
      mentions(errorFor(pngFile({16384, 16384}, 16, kPngRgba, "")), {"2048 MiB", "8 bits"}));
  EXPECT_TRUE(mentions(errorFor(pngFile({8, 8}, 8, kPngGrey, "short")), {"damaged"}));
}

TEST(Images, EveryKindOfPngReadsAlikeAsATextureAndAsAMap) {
  PELAGE_MODEL_OR_SKIP(masks, "masks");
  for (const auto& entry : std::filesystem::directory_iterator(masks)) {
    const glm::vec4 coarse = sampleImage(loadImage(entry.path()), {0.3f, 0.6f});
    EXPECT_LT(glm::distance(coarse, MapImage(entry.path()).sample({0.3f, 0.6f})), 0.01f);
  }
}

TEST(Images, AMapKeepsSixteenBits) {
  const TempFolder folder;
  const std::string path = folder.write("a.png", pngFile({1, 1}, 16, kPngGrey, {"\0\x12\x34", 3}));
  EXPECT_FLOAT_EQ(MapImage(path).sample({0.5f, 0.5f}).g, 0x1234 / 65535.f);
  EXPECT_EQ(loadImage(path).pixels.at(0), glm::u8vec4(0x12, 0x12, 0x12, 255));
}

TEST(Images, WebpKeepsItsColoursAndAlpha) {
  const std::array<std::uint8_t, 8> rgba{200, 100, 50, 255, 1, 2, 3, 128};
  std::uint8_t* encoded = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(rgba.data(), 2, 1, 8, &encoded);
  const std::string bytes(encoded, encoded + size);
  WebPFree(encoded);
  EXPECT_EQ(decodeImage(bytes, "a").pixels,
            (std::vector<glm::u8vec4>{{200, 100, 50, 255}, {1, 2, 3, 128}}));
  EXPECT_TRUE(mentions(errorFrom([&] { decodeImage(bytes.substr(0, 26), "a"); }), {"damaged"}));
}

std::string exifWith(int orientation, bool bigEndian) {
  std::string tiff = bigEndian ? std::string("MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\0\0\0", 22)
                               : std::string("II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\0\0\0\0", 22);
  tiff[bigEndian ? 19 : 18] = static_cast<char>(orientation);
  return tiff;
}

TEST(Images, APhotographIsUprightHoweverItIsStored) {
  // The rows "abc" and "def", as Exif says that each orientation is to be shown.
  const std::array kShown{"abcdef", "cbafed", "fedcba", "defabc",
                          "adbecf", "daebfc", "fcebda", "cfbead"};
  const TempFolder folder;
  for (int code = 1; code <= 8; ++code) {
    const std::string exif = exifWith(code, code % 2 == 0);
    const std::string png =
        pngFile({3, 2}, 8, kPngGrey, std::string("\0abc\0def", 8), pngChunk("eXIf", exif));
    const Image image = loadImage(folder.write("a.png", png));
    const MapImage map(folder.path("a.png"));
    std::string shown;
    for (int i = 0; i < 6; ++i) {
      const glm::vec2 uv =
          (glm::vec2(i % image.size.x, i / image.size.x) + 0.5f) / glm::vec2(image.size);
      EXPECT_NEAR(255 * map.sample(uv).r, image.pixels.at(i).r, 0.01) << code;
      shown += static_cast<char>(image.pixels[i].r);
    }
    EXPECT_EQ(shown, kShown.at(code - 1));
    EXPECT_EQ(decodeImage(png, "texture").size, glm::ivec2(3, 2));
    const std::string jpeg = std::string(
                                 "\xFF\xD8\xFF\xE0\0\4ab\xFF\xE1\0\x1E"
                                 "Exif\0\0",
                                 18) +
                             exif;
    const std::string webp = std::string("RIFF....WEBPVP8X\1\0\0\0x\0EXIF\x16\0\0\0", 30) + exif;
    EXPECT_EQ(imageOrientation(jpeg), imageOrientation(png));
    EXPECT_EQ(imageOrientation(webp), imageOrientation(png));
  }
}

// White, at one bit a pixel.
std::string blankPng(int side) {
  std::string rows;
  for (int y = 0; y < side; ++y) rows += '\0' + std::string(side / 8, '\xFF');
  return pngFile({side, side}, 1, kPngGrey, rows);
}

TEST(SlowImages, AMapAtTheLimitLoads) {
  const TempFolder folder;
  EXPECT_EQ(MapImage(folder.write("a.png", blankPng(kMaxImageSide))).sample({1, 1}), glm::vec4(1));
}

TEST(Images, AShortageOfMemoryIsNamedBeforeAnyIsSpent) {
  const std::string bytes = pngFile({16384, 16384}, 8, kPngRgba, "never read");
#ifdef __clang__
#if __has_feature(address_sanitizer)
  GTEST_SKIP() << "the address sanitizer cannot run under a limit on memory";
#endif
#endif
  rlimit before{};
  getrlimit(RLIMIT_DATA, &before);
  const rlimit tight{std::uint64_t{1} << 30U, before.rlim_max};
  setrlimit(RLIMIT_DATA, &tight);
  const std::string error = errorFrom([&] { decodeImage(bytes, "a.png"); });
  setrlimit(RLIMIT_DATA, &before);
  EXPECT_TRUE(mentions(error, {"a.png", "not enough memory", "2048 MiB"}));
}

}  // namespace
}  // namespace pelage
