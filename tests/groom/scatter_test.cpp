#include <fmt/format.h>
#include <rapidcheck.h>

#include <set>

#include "groom/coats.h"
#include "support/tga.h"

namespace pelage {
namespace {

template <class Test>
double shareOf(const std::vector<Strand>& strands, const Test& test) {
  return static_cast<double>(std::ranges::count_if(strands, test)) /
         static_cast<double>(strands.size());
}

// Of the counts in a grid over the unit square, over their mean: 1 for independent random points.
double varianceInGrid(std::span<const Strand> strands, int side) {
  std::vector<int> counts(static_cast<std::size_t>(side) * side);
  for (const Strand& strand : strands) {
    const glm::ivec2 cell =
        glm::min(glm::ivec2(strand.position * static_cast<float>(side)), side - 1);
    ++counts[cell.y * side + cell.x];
  }
  const double mean = static_cast<double>(strands.size()) / static_cast<double>(counts.size());
  double sum = 0;
  for (const int count : counts) sum += (count - mean) * (count - mean);
  return sum / static_cast<double>(strands.size());
}

// The unit square, as one broad strip and then 200 ever thinner ones.
std::string unevenSquare() {
  std::string text = "v 0 0 0\nv 0 1 0\n";
  for (int i = 200; i >= 0; --i) {
    text += fmt::format("v {0} 0 0\nv {0} 1 0\nf -4 -2 -1 -3\n", 1 - i * i / 80'000.0);
  }
  return text;
}

TEST(Scatter, EveryPrefixIsEvenerThanChanceWhateverTheTriangles) {
  for (const std::string& obj : {std::string(kSquareObj), unevenSquare()}) {
    const std::vector<Strand> strands = strandsOf(sharedObj(obj), {}, 150'000);
    EXPECT_LT(varianceInGrid(std::span(strands).first(700), 5), 0.5);
    EXPECT_LT(varianceInGrid(std::span(strands).first(20'000), 13), 0.3);
    EXPECT_LT(varianceInGrid(strands, 61), 0.5);
    EXPECT_EQ(shareOf(strands, [](const Strand& s) { return s.root.length == kUnitRootLength; }),
              1);
  }
}

TEST(Scatter, NeighboursInMemoryAreNeighboursOnTheSkin) {
  const std::vector<Strand> strands = strandsOf(sharedObj(unevenSquare()), {}, 2 * kPatches);
  float sum = 0;
  for (std::uint32_t id = 0; id < kPatches; ++id)
    sum += glm::distance(strands[id].position, strands[id + kPatches].position);
  EXPECT_LT(sum / kPatches, 1.5f / std::sqrt(float{kPatches}));
}

TEST(Scatter, AHigherCountKeepsEveryRootAndAnotherSeedNone) {
  const auto sphere = sharedModel("builtin:icosphere");
  Groom gradual(sphere, {}, UpAxis::Y);
  gradual.reserve(1);
  const std::vector<Root> first = allRoots(gradual);
  gradual.reserve(kPageSlots + 1);
  Groom direct(sphere, {}, UpAxis::Y);
  direct.reserve(2 * kPageSlots);
  EXPECT_TRUE(sameRoots(first, gradual.page(0)));
  EXPECT_TRUE(sameRoots(allRoots(gradual), allRoots(direct)));
  EXPECT_NEAR(direct.area(), 4 * glm::pi<float>(), 0.01);
  Groom other(sphere, {.seed = 2}, UpAxis::Y);
  other.reserve(1);
  EXPECT_FALSE(sameRoots(first, other.page(0)));
}

TEST(Scatter, AMaskIsLinearAndLandsAlikeOnObjAndGltf) {
  const TempFolder folder;
  // White at the top left, half grey at the top right, and black below.
  const std::string mask = folder.write("mask.tga", greyImage({512, 512}, [](int x, int y) {
                                          return y >= 151 ? 0 : x < 256 ? 255 : 128;
                                        }));
  const std::array<float, 20> fan{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 1, 1, 1, 0, 0, 0};
  folder.write("square.bin", {reinterpret_cast<const char*>(fan.data()), sizeof(fan)});
  const std::string gltf = folder.write("square.gltf", R"({"asset": {"version": "2.0"},
      "nodes": [{"mesh": 0}], "buffers": [{"uri": "square.bin", "byteLength": 80}],
      "meshes": [{"primitives": [{"mode": 6, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
      "bufferViews": [{"buffer": 0, "byteLength": 80}], "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
        {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2", "byteOffset": 48}]})");
  for (const auto& model : {sharedObj(kSquareObj), sharedModel(gltf)}) {
    const std::vector<Strand> strands = strandsOf(model, {.mask = {mask}}, 60'000);
    EXPECT_NEAR(shareOf(strands, [](const Strand& s) { return s.position.x < 0.5f; }), 2 / 3.0,
                0.005);
    for (const Strand& strand : strands) {
      ASSERT_GT(strand.position.y, 1 - 151.5f / 512);
      ASSERT_GT(strand.root.length, 0);
      if (strand.position.y > 0.72f && strand.position.x > 0.51f) {
        ASSERT_EQ(strand.root.length, 64);
      }
    }
  }
}

TEST(Scatter, ABlackMaskGrowsNothing) {
  const TempFolder folder;
  const std::string black =
      folder.write("black.tga", greyImage({2, 2}, [](int, int) { return 0; }));
  Groom groom(sharedObj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"), {.mask = {black}}, UpAxis::Y);
  groom.reserve(1000);
  EXPECT_EQ(groom.limit() + groom.pageCount(), 0U);
  EXPECT_TRUE(groom.setPaint(std::vector<Dab>{{.radius = 1}}).empty());
  EXPECT_EQ(groom.vertexCover()[0], 0);
}

TEST(Scatter, EachMapReadsItsOwnChannel) {
  const TempFolder folder;
  const std::string image = folder.write("maps.tga", tgaImage({64, 1}, [](int x, int) {
                                           return glm::ivec4(x < 32 ? 255 : 85, 64, 10, 255);
                                         }));
  const std::vector<Strand> strands = strandsOf(sharedObj(kSquareObj),
                                                {.densityMap = {image, MapChannel::Red},
                                                 .lengthMap = {image, MapChannel::Green},
                                                 .clumpMap = {image, MapChannel::Blue}},
                                                10'000);
  EXPECT_NEAR(shareOf(strands, [](const Strand& s) { return s.position.x < 0.5f; }), 0.75, 0.005);
  EXPECT_EQ(
      shareOf(strands, [](const Strand& s) { return s.root.length == 32 && s.root.clump == 10; }),
      1);

  const auto unwrapped = sharedObj("v 0 0 0 0 0 0\nv 1 0 0 1 1 1\nv 0 1 0 0 0 0\nf 1 2 3");
  EXPECT_NEAR(Groom(unwrapped, {.mask = {"vertex"}}, UpAxis::Y).area(), 0.5 / 3, 1e-3);
  EXPECT_TRUE(mentions(errorFrom([&] { Groom(unwrapped, {.mask = {image}}, UpAxis::Y); }),
                       {"fur.mask", "UVs"}));
  EXPECT_TRUE(mentions(errorFrom([&] { Groom(unwrapped, {.lengthMap = {"gone.png"}}, UpAxis::Y); }),
                       {"fur.length_map", "gone.png"}));
}

TEST(Scatter, ACombMapIsMirroredWithItsUvs) {
  const TempFolder folder;
  const std::string flow = folder.write(
      "flow.tga", tgaImage({1, 1}, [](int, int) { return glm::ivec4(204, 230, 0, 255); }));
  const auto model = sharedObj(std::string(kSquareObj) + "v -1 0 0\nv -1 1 0\nf 5/2 1/1 4/4 6/3\n");
  for (const Strand& strand : strandsOf(model, {.combMap = flow}, 3000)) {
    if (std::abs(strand.position.x) < 1e-3f) continue;
    ASSERT_LT(glm::distance(strand.comb, {std::copysign(0.6f, strand.position.x), 0.8f, 0}), 0.02f);
  }
}

TEST(Scatter, TheDefaultCombLiesDownhillOnTheUprightModel) {
  const auto sphere = sharedModel("builtin:icosphere");
  for (const UpAxis up : {UpAxis::Y, UpAxis::Z}) {
    Groom groom(sphere, {.comb = {0, -1, 0}}, up);
    const glm::vec3 down = up == UpAxis::Y ? glm::vec3(0, -1, 0) : glm::vec3(0, 0, -1);
    for (const Strand& s : strandsOf(*sphere, groom, 3000)) {
      ASSERT_LT(glm::distance(s.comb, down - s.position * glm::dot(down, s.position)), 0.02f);
    }
  }
}

TEST(Scatter, RootsTakeTheSurfacesColourAndAvoidItsHoles) {
  const TempFolder folder;
  folder.write("leaf.tga", tgaImage({64, 1}, [](int x, int) {
                 return glm::ivec4(200, 100, 3, x < 16 ? 255 : 0);
               }));
  folder.write("a.mtl", "newmtl leaf\nmap_Kd -clamp on leaf.tga\nmap_d leaf.tga");
  const auto model =
      sharedModel(folder.write("a.obj", std::string("mtllib a.mtl\nusemtl leaf\n") + kSquareObj));
  for (const Strand& strand : strandsOf(model, {}, 5000)) {
    ASSERT_LT(strand.position.x, 0.2501f);
    ASSERT_EQ(glm::ivec3(strand.root.red, strand.root.green, strand.root.blue),
              glm::ivec3(200, 100, 3));
  }
}

TEST(Scatter, EyesStayBaldUnlessPartsAreNamed) {
  const auto model = sharedObj(
      "v 0 0 0\nv 1 0 0\nv 0 1 0\no Hornet\nf 1 2 3\no LeftEye.001\nf 1 2 3\n"
      "o foot\nusemtl Hooves\nf 1 2 3");
  const auto furred = [&](const GroomSettings& settings) {
    return Groom(model, settings, UpAxis::Y).furredParts();
  };
  EXPECT_EQ(furred({}), (std::vector{true, false, false}));
  EXPECT_EQ(furred({.parts = "hooves, LeftEye.001"}), (std::vector{false, true, true}));
  EXPECT_EQ(furred({.bald = "foot"}), (std::vector{true, true, false}));
  EXPECT_TRUE(mentions(errorFrom([&] { furred({.bald = "tail"}); }),
                       {"fur.bald", "tail", "Hornet", "Hooves"}));
  EXPECT_EQ(
      shareOf(strandsOf(model, {}, 3000), [](const Strand& s) { return s.root.triangle == 0; }), 1);
  EXPECT_GT(Groom(sharedObj(std::string("o eye\n") + kSquareObj), {}, UpAxis::Y).limit(), 0U);
}

TEST(Scatter, TheVertexMethodGrowsOneStrandAtEachPlace) {
  const auto sphere = sharedModel("builtin:icosphere");
  Groom groom(sphere, {.scatter = ScatterMethod::Vertices}, UpAxis::Y);
  std::set<std::array<float, 3>> places;
  for (const Strand& s : strandsOf(*sphere, groom, 1'000'000))
    places.insert({s.position.x, s.position.y, s.position.z});
  EXPECT_EQ(places.size(), 10'242U);
  EXPECT_EQ(std::ranges::count_if(allRoots(groom), &Root::length), 10'242);
}

TEST(Scatter, AnySoupOfTrianglesGetsValidRoots) {
  const auto property = [] {
    std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 1 2\n";
    for (int corner = 3 * *rc::gen::inRange(1, 12); corner > 0; --corner) {
      const auto number = rc::gen::element(0.f, 1.f, -1.f, 1e-7f, 3000.f);
      obj += fmt::format("v {} {} {}\n{}", *number, *number, *number,
                         corner % 3 == 1 ? "f -1 -2 -3\n" : "");
    }
    Groom groom(sharedObj(obj), {.seed = *rc::gen::arbitrary<int>()}, UpAxis::Y);
    groom.reserve(1);
    RC_ASSERT(std::ranges::all_of(groom.page(0), [](const Root& root) {
      return root.length > 0 && root.triangle != 1 && root.b1 + root.b2 <= 65535 &&
             root.combX * root.combX + root.combY * root.combY <= 127 * 127;
    }));
  };
  EXPECT_TRUE(rc::check(property));
}

}  // namespace
}  // namespace pelage
