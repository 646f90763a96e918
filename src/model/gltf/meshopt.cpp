// meshoptimizer decodes what EXT_meshopt_compression allows. The KHR extension adds version 1 of
// the attribute codec and the colour filter, which Debian 12's meshoptimizer predates: those two
// follow appendices A and B of the extension's specification.

#include "model/gltf/meshopt.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <vector>

#include "core/files.h"

namespace pelage {

namespace {

constexpr std::size_t kMaxStride = 256;
constexpr std::size_t kGroup = 16;       // elements whose deltas share a bit length
constexpr std::size_t kMaxBlock = 256;   // elements
constexpr std::size_t kChannel = 4;      // bytes of an element that share a kind of delta
constexpr std::size_t kMaxRatio = 1024;  // a block of zeros costs 2 bits for each byte of stride

using Bytes = std::span<const std::uint8_t>;

// Reading past the end gives zeros, and is found out afterwards.
class ByteReader {
 public:
  explicit ByteReader(Bytes bytes) : bytes_(bytes) {}

  std::uint8_t at(std::size_t place) const { return place < bytes_.size() ? bytes_[place] : 0; }
  std::uint8_t next() { return at(place_++); }
  // Returns where the skipped bytes start.
  std::size_t skip(std::size_t count) { return (place_ += count) - count; }
  unsigned twoBits(std::size_t start, std::size_t index) const {
    return (at(start + index / 4) >> (2 * (index % 4))) & 3U;
  }
  bool endsHere() const { return place_ == bytes_.size(); }

 private:
  Bytes bytes_;
  std::size_t place_ = 0;
};

void readGroup(ByteReader& reader, unsigned bits, std::uint8_t* deltas) {
  const std::size_t packed = reader.skip(kGroup * bits / 8);
  const unsigned ones = (1U << bits) - 1;
  for (unsigned i = 0; i < kGroup; ++i) {
    const unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
    const unsigned value = (reader.at(packed + i * bits / 8) >> shift) & ones;
    const bool sentinel = value == ones && bits != 0 && bits != 8;
    deltas[i] = sentinel ? reader.next() : value;
  }
}

// The deltas of one byte of each element in a block.
using Plane = std::array<std::uint8_t, kMaxBlock>;

Plane readPlane(ByteReader& reader, unsigned control, std::size_t elements) {
  constexpr unsigned kZeros = 2;
  constexpr unsigned kLiteral = 3;
  constexpr std::array kBitLengths{0U, 1U, 2U, 4U, 8U};
  Plane deltas{};
  if (control == kLiteral) {
    for (std::size_t i = 0; i < elements; ++i) deltas[i] = reader.next();
  } else if (control != kZeros) {
    const std::size_t groups = (elements + kGroup - 1) / kGroup;
    const std::size_t header = reader.skip((groups + 3) / 4);
    for (std::size_t g = 0; g < groups; ++g) {
      readGroup(reader, kBitLengths[control + reader.twoBits(header, g)], &deltas[g * kGroup]);
    }
  }
  return deltas;
}

// Adds zigzag-coded differences in lanes of `bits` each.
std::uint32_t addLanes(std::uint32_t before, std::uint32_t deltas, unsigned bits) {
  const std::uint32_t lane = (1U << bits) - 1;
  std::uint32_t after = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const std::uint32_t zigzag = (deltas >> shift) & lane;
    const std::uint32_t delta = (zigzag & 1U) != 0 ? ~(zigzag >> 1U) : zigzag >> 1U;
    after |= (((before >> shift) + delta) & lane) << shift;
  }
  return after;
}

bool decodeAttributesV1(Bytes source, std::size_t count, std::size_t stride, char* to) {
  constexpr std::size_t kLeastTail = 24;
  constexpr std::size_t kBlockBytes = 8192;
  constexpr unsigned kXorMode = 2;
  const std::size_t channels = stride / kChannel;
  const std::size_t padded = std::max(stride + channels, kLeastTail);
  if (source.size() < 1 + padded) return false;
  const Bytes modes = source.last(channels);
  if (std::ranges::any_of(modes, [](unsigned m) { return m > 1 && m % 16 != kXorMode; }))
    return false;
  std::vector<std::uint32_t> last(channels);
  std::memcpy(last.data(), source.last(stride + channels).data(), stride);

  ByteReader reader(source.subspan(1, source.size() - 1 - padded));
  const std::size_t block = std::min(kBlockBytes / stride / kGroup * kGroup, kMaxBlock);
  for (std::size_t first = 0; first < count; first += block) {
    const std::size_t elements = std::min(block, count - first);
    const std::size_t controls = reader.skip(channels);
    for (std::size_t c = 0; c < channels; ++c) {
      std::array<std::uint32_t, kMaxBlock> deltas{};
      for (std::size_t byte = 0; byte < kChannel; ++byte) {
        const Plane plane =
            readPlane(reader, reader.twoBits(controls, c * kChannel + byte), elements);
        for (std::size_t i = 0; i < elements; ++i)
          deltas[i] |= std::uint32_t{plane[i]} << (8 * byte);
      }
      for (std::size_t i = 0; i < elements; ++i) {
        last[c] = modes[c] > 1 ? last[c] ^ std::rotr(deltas[i], modes[c] / 16)
                               : addLanes(last[c], deltas[i], 8U << modes[c]);
        std::memcpy(to + (first + i) * stride + c * kChannel, &last[c], kChannel);
      }
    }
  }
  return reader.endsHere();
}

// From YCoCg, whose precision is told by the top bit of alpha, to RGBA.
template <class Channel>
void decodeColours(char* bytes, std::size_t count) {
  constexpr std::int64_t kWhite = std::numeric_limits<Channel>::max();
  std::array<Channel, 4> c{};
  for (char* at = bytes; at < bytes + count * sizeof(c); at += sizeof(c)) {
    std::memcpy(c.data(), at, sizeof(c));
    const std::int64_t one = 2 * std::int64_t{std::bit_floor(c[3] | 1U)} - 1;
    const auto signedAt = [&](int i) { return c[i] > kWhite / 2 ? c[i] - kWhite - 1 : c[i]; };
    const std::int64_t y = c[0];
    const std::int64_t orange = signedAt(1);
    const std::int64_t green = signedAt(2);
    const std::int64_t alpha = c[3] % ((one + 1) / 2);
    const std::array rgba{y + orange - green, y + green, y - orange - green, 2 * alpha + alpha % 2};
    for (int i = 0; i < 4; ++i) c[i] = static_cast<Channel>((rgba[i] * kWhite + one / 2) / one);
    std::memcpy(at, c.data(), sizeof(c));
  }
}

// meshoptimizer asserts what is checked here and below.
bool applyFilter(const MeshoptView& view, char* bytes) {
  if (view.filter == "OCTAHEDRAL" && view.stride <= 8) {
    meshopt_decodeFilterOct(bytes, view.count, view.stride);
  } else if (view.filter == "QUATERNION" && view.stride == 8) {
    meshopt_decodeFilterQuat(bytes, view.count, view.stride);
  } else if (view.filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(bytes, view.count, view.stride);
  } else if (view.filter == "COLOR" && view.stride <= 8) {
    (view.stride == 4 ? decodeColours<std::uint8_t> : decodeColours<std::uint16_t>)(bytes,
                                                                                    view.count);
  } else {
    return view.filter.empty() || view.filter == "NONE";
  }
  return true;
}

bool decodeInto(const MeshoptView& view, char* to) {
  constexpr std::uint8_t kVersion1 = 0xa1;
  const Bytes from(reinterpret_cast<const std::uint8_t*>(view.bytes.data()), view.bytes.size());
  const auto with = [&](auto decode) {
    return decode(to, view.count, view.stride, from.data(), from.size()) == 0;
  };
  if (view.mode == "ATTRIBUTES") {
    if (view.stride % kChannel != 0) return false;
    const bool decoded = from[0] == kVersion1
                             ? decodeAttributesV1(from, view.count, view.stride, to)
                             : with(meshopt_decodeVertexBuffer);
    return decoded && applyFilter(view, to);
  }
  if (view.stride != 2 && view.stride != 4) return false;
  using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  if (view.mode == "INDICES") return with(Decoder{meshopt_decodeIndexSequence});
  return view.mode == "TRIANGLES" && view.count % 3 == 0 &&
         with(Decoder{meshopt_decodeIndexBuffer});
}

}  // namespace

std::optional<std::string> decodeMeshopt(const MeshoptView& view) {
  if (view.bytes.empty() || view.stride == 0 || view.stride > kMaxStride) return {};
  const std::uint64_t length = std::uint64_t{view.stride} * view.count;
  if (length > std::min<std::uint64_t>(kMaxRatio * view.bytes.size(), kMaxFileBytes)) return {};
  std::string bytes(length, '\0');
  if (!decodeInto(view, bytes.data())) return {};
  return bytes;
}

}  // namespace pelage
