#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "core/error.h"

namespace pelage {

// Each instance of a mesh counts. docs/formats.md states these.
inline constexpr std::uint64_t kMaxTriangles = 16'000'000;
inline constexpr std::uint64_t kMaxVertices = 24'000'000;
inline constexpr std::uint64_t kMaxMorphDeltas = 32'000'000;
inline constexpr std::uint64_t kMaxNodes = 1'000'000;
inline constexpr std::uint64_t kMaxKeyNumbers = 200'000'000;
inline constexpr std::uint64_t kMaxPolygonCorners = 10'000;
inline constexpr std::uint64_t kMaxTexels = 1'000'000'000;

// The loaders' messages leave out the model's path, which loadModel puts in front.
inline void checkLimit(std::uint64_t count, std::uint64_t limit, std::string_view what) {
  if (count > limit) {
    fail("has more than {} {}, which is the limit. Simplify the model.", limit, what);
  }
}

template <class... Args>
[[noreturn]] void failDamaged(fmt::format_string<Args...> format, Args&&... args) {
  fail("{}. Export the model again.", fmt::format(format, std::forward<Args>(args)...));
}

inline void checkIndex(std::int64_t index, std::size_t count, std::string_view what) {
  if (index < 0 || std::cmp_greater_equal(index, count)) {
    failDamaged("refers to {} {}, which is out of range: there are {}", what, index, count);
  }
}

}  // namespace pelage
