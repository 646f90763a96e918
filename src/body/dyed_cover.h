#pragma once

#include <bit>
#include <cstdint>
#include <glm/glm.hpp>

namespace pelage {

// A vertex's cover is a float from 0 to 1. Where the skin is dyed, the same 32 bits hold both: the
// sign, then 7 bits of cover and 6 each of opacity, blue, green and red. body/surface.vert reads
// it. `dye` is in sRGB, and premultiplied.
inline float dyedCover(float cover, glm::vec4 dye) {
  constexpr float kMost = 63;
  if (dye.a * kMost < 0.5f) return cover;
  const glm::uvec4 parts(glm::min(glm::vec4(glm::vec3(dye) / dye.a, dye.a), 1.f) * kMost + 0.5f);
  const auto covered = static_cast<std::uint32_t>(glm::min(cover, 1.f) * 126);  // 127 could be NaN
  return std::bit_cast<float>(1U << 31U | covered << 24U | parts.a << 18U | parts.b << 12U |
                              parts.g << 6U | parts.r);
}

}  // namespace pelage
