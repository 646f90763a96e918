#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace pelage {

// Maps reach this Root::length; paint may go on to about twice as long, and RootStyle further.
inline constexpr std::uint32_t kUnitRootLength = 128;

// Where one strand grows, as the GPU reads it.
struct Root {
  std::uint32_t triangle = 0;
  std::uint16_t b1 = 0, b2 = 0;  // weights of the triangle's second and third corners, over 65535
  std::uint8_t length = 0;       // times fur.length, over kUnitRootLength; 0 is no strand
  std::uint8_t clump = 255;      // share of fur.clump and fur.tuft
  // The comb over 127, at most 1 long. With n the interpolated smooth normal, X is the edge from
  // the first corner to the second made perpendicular to n, and Y is cross(n, X).
  std::int8_t combX = 0, combY = 0;
  std::uint8_t red = 0, green = 0, blue = 0;  // the surface's base colour there, in sRGB
  std::uint8_t density = 255;                 // of the maps and paint there, for the mask view
};
static_assert(sizeof(Root) == 16);

// Times a root's length: a cut that leaves this much takes nothing off.
inline constexpr float kUncut = 2;

// The rest of a root's paint, which only a coat that has such paint keeps. All 0 is none.
struct RootStyle {
  std::array<std::uint8_t, 4> colour{};  // sRGB, and its opacity
  std::array<std::int8_t, 3> shape{};    // puff, clump and curl, over 127
  std::uint8_t doublings = 0;            // of Root::length
  std::uint16_t trim = 0;                // the share of kUncut that is cut off, over 65535
  // Where a comb has turned the middle and the tip of a long strand, in the axes of Root's comb and
  // its normal, over 127. The length of each is how far.
  std::array<std::int8_t, 3> middle{}, tip{};
};

// The skin is cut into patches that each get an equal share of the strands. Strand `id` is number
// id / kPatches of patch reverseBits(id % kPatches), so any prefix of ids is an even sample.
// That number is its rank. Roots are stored in pages, in which each patch has a run of kRun slots:
// neighbours in memory are neighbours on the skin, and a higher count only appends pages. The first
// page has runs of 1, 1, 2, 4, 8 and 16 instead, so that a few strands need only the start of it.
inline constexpr std::uint32_t kPatchBits = 11;
inline constexpr std::uint32_t kPatches = 1U << kPatchBits;
inline constexpr std::uint32_t kRun = 32;
inline constexpr std::uint32_t kPageSlots = kPatches * kRun;

inline constexpr std::uint32_t kMaxStrands = 1U << 26U;

// Also its own inverse: the patch's first strand.
constexpr std::uint32_t patchOfStrand(std::uint32_t id) {
  std::uint32_t patch = 0;
  for (std::uint32_t bit = 0; bit < kPatchBits; ++bit) patch = (patch << 1U) | ((id >> bit) & 1U);
  return patch;
}

// The length of the run that holds a rank. A run starts at a multiple of its length.
constexpr std::uint32_t runOfRank(std::uint32_t rank) {
  return std::clamp(std::bit_floor(rank), 1U, kRun);
}

constexpr std::uint32_t slotOf(std::uint32_t patch, std::uint32_t rank) {
  const std::uint32_t run = runOfRank(rank);
  return (rank - rank % run) * kPatches + patch * run + rank % run;
}

constexpr std::uint32_t slotOfStrand(std::uint32_t id) {
  return slotOf(patchOfStrand(id), id / kPatches);
}

// The first `strands` lie within this many slots.
constexpr std::uint32_t slotsFor(std::uint32_t strands) {
  if (strands == 0) return 0;
  const std::uint32_t lastRank = (strands - 1) / kPatches;
  const std::uint32_t run = runOfRank(lastRank);
  return (lastRank - lastRank % run + run) * kPatches;
}

constexpr std::uint32_t pagesFor(std::uint32_t strands) {
  return (strands + kPageSlots - 1) / kPageSlots;
}

}  // namespace pelage
