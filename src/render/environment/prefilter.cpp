#include "render/environment/prefilter.h"

#include <algorithm>
#include <bit>

#include "core/parallel.h"
#include "render/environment.h"
#include "render/environment/equirect.h"

namespace pelage {
namespace {

// OpenGL 4.6, section 8.5.2: three mantissas of 9 bits, and an exponent with a bias of 15.
std::uint32_t packSharedExponent(glm::vec3 colour) {
  constexpr float kLargest = 65408, kSmallest = 1.f / 65536;
  constexpr std::uint32_t kFullMantissa = 511;
  const float most = std::clamp(std::max({colour.r, colour.g, colour.b}), kSmallest, kLargest);
  const std::uint32_t exponent = (std::bit_cast<std::uint32_t>(most) >> 23U) - 127 + 16;
  const auto scale = std::bit_cast<float>((127 + 15 + 9 - exponent) << 23U);
  const auto mantissa = [&](float value) {
    return static_cast<std::uint32_t>(std::min(value * scale + 0.5f, float{kFullMantissa}));
  };
  return mantissa(colour.r) | mantissa(colour.g) << 9U | mantissa(colour.b) << 18U |
         exponent << 27U;
}

// The GGX lobe seen head-on, as in Karis's (2013) split sum, at that cosine from its axis. Its far
// tail is left out.
float reflectionLobe(float cosine, float alpha) {
  constexpr float kFaintest = 0.003f;  // of its peak
  const float halfway2 = (1 + cosine) / 2;
  const float root = alpha * alpha / (halfway2 * (alpha * alpha - 1) + 1);
  return std::max(root * root - kFaintest, 0.f) * std::max(cosine, 0.f);
}

// The weights depend on the two rows and on how far apart the columns are, so each serves a row.
HdrImage convolved(const HdrImage& source, glm::ivec2 size, float roughness) {
  const Equirect from(source.size), to(size);
  const int width = source.size.x, stride = width / size.x;
  HdrImage result(size);
  const auto fillRow = [&](std::size_t y) {
    const glm::vec3 axis = to.direction(0, static_cast<int>(y));
    const std::span<glm::vec3> sums = result.row(y);
    float total = 0;
    for (int row = 0; row < source.size.y; ++row) {
      const std::span<const glm::vec3> radiances = source.row(row);
      for (int offset = 0; offset < width; ++offset) {
        const float cosine = glm::dot(axis, from.direction(offset, row));
        const float weight = from.solidAngle(row) * reflectionLobe(cosine, roughness * roughness);
        if (weight <= 0) continue;
        total += weight;
        for (int x = 0; x < size.x; ++x) {
          sums[x] += weight * radiances[(x * stride + offset) & (width - 1)];
        }
      }
    }
    for (glm::vec3& sum : sums) sum /= total;
  };
  parallelFor(size.y, fillRow, 1);
  return result;
}

}  // namespace

void PackedLevels::add(const HdrImage& level) {
  if (levels.empty()) size = level.size;
  std::vector<std::uint32_t>& texels = levels.emplace_back(level.pixels.size());
  parallelFor(texels.size(),
              [&](std::size_t i) { texels[i] = packSharedExponent(level.pixels[i]); });
}

std::size_t PackedLevels::bytes() const {
  std::size_t total = 0;
  for (const auto& level : levels) total += level.size() * sizeof(level[0]);
  return total;
}

PackedLevels prefilterReflections(const HdrImage& picture) {
  constexpr int kFirstConvolved = 2;  // before it, a texel is as wide as the lobe
  constexpr int kCoarsestSource = 3;  // after it, a texel would misplace a small light
  PackedLevels packed;
  packed.add(picture);
  HdrImage source = picture;
  for (int level = 1; level < glsl::kReflectionLevels; ++level) {
    const glm::ivec2 size = picture.size >> level;
    if (level <= kCoarsestSource) source = resized(source, size);
    const float roughness =
        std::pow(static_cast<float>(level) / (glsl::kReflectionLevels - 1), glsl::kRoughnessPower);
    packed.add(level < kFirstConvolved ? source : convolved(source, size, roughness));
  }
  return packed;
}

}  // namespace pelage
