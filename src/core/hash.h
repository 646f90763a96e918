#pragma once

#include <cstdint>

namespace pelage {

// The finaliser of SplitMix64 (Steele, Lea and Flood 2014).
constexpr std::uint64_t mixBits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31U);
}

constexpr std::uint64_t hashPair(std::uint32_t first, std::uint32_t second) {
  return mixBits(((std::uint64_t{first} << 32U) | second) + 0x9e3779b97f4a7c15ULL);
}

// From 0 up to but not including 1, by the lowest 21 bits: one hash gives three.
constexpr float unitFromBits(std::uint64_t bits) {
  return static_cast<float>(static_cast<std::int32_t>(bits & 0x1fffffU)) / 0x1p21f;
}

}  // namespace pelage
