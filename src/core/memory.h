#pragma once

#include <cstdint>
#include <string_view>

#include "core/error.h"

namespace pelage {

// The input is sound, but does not fit.
class MemoryError : public Error {
 public:
  using Error::Error;
};

// The bytes that this process can still take, within its own limits and the machine's.
std::uint64_t freeMemory();

inline bool hasMemoryFor(std::uint64_t bytes) {
  constexpr std::uint64_t kNotWorthAsking = std::uint64_t{16} << 20U;
  return bytes < kNotWorthAsking || bytes <= freeMemory();
}

// Asks first, since Linux grants what it does not have and then kills the process that uses it.
inline void checkMemory(std::uint64_t bytes, std::string_view what) {
  if (hasMemoryFor(bytes)) return;
  throw MemoryError(
      fmt::format("there is not enough memory for {}: {} MiB are needed, and {} are free. Scale "
                  "images down, or close other programs.",
                  what, bytes >> 20U, freeMemory() >> 20U));
}

}  // namespace pelage
