#include "output/picture_files.h"

#include <bit>
#include <random>

#include "output/read_exr.h"
#include "support/test_files.h"

namespace pelage {
namespace {

// Noise that cannot be compressed is stored as it is. 37 rows end in a short chunk.
TEST(ExrFile, OpenExrReadsBackSmoothAndRandomPixelsExactly) {
  const TempFolder folder;
  constexpr glm::ivec2 kSize{21, 37};
  std::mt19937 random(1);
  std::vector<glm::vec4> pixels;
  for (int i = 0; i < kSize.x * kSize.y; ++i) pixels.emplace_back(i, -0.25f, i % 8, 1);
  const auto readBack = [&](ExrPrecision precision) {
    return readExr(folder.write("a.exr", encodeExr(pixels, kSize, precision))).pixels;
  };
  EXPECT_TRUE(readBack(ExrPrecision::Half) == pixels);
  EXPECT_LT(encodeExr(pixels, kSize, ExrPrecision::Float).size(), 4 * pixels.size());

  for (glm::vec4& pixel : pixels) {
    for (int c = 0; c < 4; ++c) {
      pixel[c] = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
      if (!std::isfinite(pixel[c])) pixel[c] = 0;
    }
  }
  EXPECT_TRUE(readBack(ExrPrecision::Float) == pixels);
  pixels[0] = glm::vec4(1e9f);
  EXPECT_EQ(readBack(ExrPrecision::Half)[0], glm::vec4(65504));
}

}  // namespace
}  // namespace pelage
