#include "model/gltf/meshopt.h"

#include <rapidcheck.h>

#include <bit>
#include <cstring>

#include "model/gltf_builder.h"

namespace pelage {
namespace {

using Words = std::vector<std::uint32_t>;

// Zigzag differences in lanes of 8 or 16 bits, or a rotated XOR, by the channel's mode.
std::uint32_t deltaOf(std::uint32_t before, std::uint32_t after, unsigned mode) {
  if (mode > 1) return std::rotl(before ^ after, static_cast<int>(mode / 16));
  const unsigned bits = 8U << mode;
  const std::uint32_t lane = (1U << bits) - 1;
  std::uint32_t deltas = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const std::uint32_t step = ((after >> shift) - (before >> shift)) & lane;
    deltas |= ((step > lane / 2 ? ~(2 * step) : 2 * step) & lane) << shift;
  }
  return deltas;
}

// Version 1 of the attribute codec, with every byte literal and a baseline of zeros.
std::string encoded(const Words& words, std::size_t channels, std::uint8_t mode) {
  std::string bytes = "\xA1";
  for (std::size_t first = 0; first < words.size(); first += 256 * channels) {
    bytes.append(channels, '\xFF');
    for (std::size_t byte = 0; byte < 4 * channels; ++byte) {
      const std::size_t end = std::min(first + 256 * channels, words.size());
      for (std::size_t i = first + byte / 4; i < end; i += channels) {
        const std::uint32_t before = i < channels ? 0 : words[i - channels];
        bytes += static_cast<char>(deltaOf(before, words[i], mode) >> (8 * (byte % 4)));
      }
    }
  }
  return bytes + std::string(24 - channels, '\0') + std::string(channels, static_cast<char>(mode));
}

TEST(Meshopt, EveryKindOfDeltaIsUndone) {
  EXPECT_TRUE(rc::check([] {
    const auto channels = *rc::gen::inRange<std::size_t>(1, 5);
    const auto count = *rc::gen::inRange<std::size_t>(1, 600);
    const auto words =
        *rc::gen::container<Words>(channels * count, rc::gen::arbitrary<std::uint32_t>());
    const std::string bytes =
        encoded(words, channels, *rc::gen::element<std::uint8_t>(0, 1, 2, 0x72));
    MeshoptView view{bytes, "ATTRIBUTES", "", count, 4 * channels};
    RC_ASSERT(decodeMeshopt(view).value() == GltfBuilder::bytesOf(words));
    view.bytes = view.bytes.substr(0, bytes.size() - 25);
    RC_ASSERT(!decodeMeshopt(view));
  }));
}

TEST(Meshopt, PackedDeltasOfEachLengthAreRead) {
  // Three elements of four bytes. Their deltas take 1, 2 and 4 bits, and the last byte's are zero.
  const std::string block{'\x90',                                         // controls 0, 0, 1, 2
                          1,      0b101,  0,    2, 4,                     // +1, 0, +2
                          2,      '\x9C', 0,    0, 0, 20,                 // +1, -1, +10
                          2,      0x4F,   0x30, 0, 0, 0,  0, 0, 0, 100};  // +2, +50, -2
  const std::string bytes = "\xA1" + block + std::string(19, '\0') + std::string{10, 20, 30, 40, 0};
  EXPECT_EQ(decodeMeshopt({bytes, "ATTRIBUTES", "NONE", 3, 4}),
            (std::string{11, 21, 32, 40, 11, 20, 82, 40, 13, 30, 80, 40}));
}

TEST(Meshopt, TheColourFilterGivesRgba) {
  // Y 100, Co 20, Cg -10 and full alpha in 8 bits; then white and no alpha in 4 bits.
  EXPECT_EQ(decodeMeshopt({encoded({0xFFF61464, 0x0800000F}, 1, 0), "ATTRIBUTES", "COLOR", 2, 4}),
            std::string("\x82\x5A\x5A\xFF\xFF\xFF\xFF\0", 8));
}

TEST(Meshopt, AFileThatRequiresTheKhronosExtensionLoads) {
  GltfBuilder gltf;
  const auto two = std::bit_cast<std::uint32_t>(2.f);
  const std::string bytes = encoded({0, 0, 0, two, 0, 0, 0, two, 0}, 3, 0x12);
  const int stored = gltf.view(bytes);
  Json extension = gltf.json["bufferViews"][stored];
  extension.update({{"byteStride", 12}, {"count", 3}, {"mode", "ATTRIBUTES"}});
  gltf.json["bufferViews"][0]["extensions"]["KHR_meshopt_compression"] = extension;
  gltf.json["extensionsRequired"][0] = "KHR_meshopt_compression";
  EXPECT_EQ(gltf.load().vertices[2].position, glm::vec3(0, 2, 0));
}

}  // namespace
}  // namespace pelage
