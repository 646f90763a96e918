// What fur takes from a model's textures, and from maps that are painted on clear layers.

#include <fmt/format.h>

#include "groom/coats.h"
#include "support/tga.h"

namespace pelage {
namespace {

constexpr std::uint32_t kStrands = 4000;

float shareInTopLeft(const std::vector<Strand>& strands) {
  const auto inside = [](const Strand& s) { return s.position.x < 0.49f && s.position.y > 0.51f; };
  return static_cast<float>(std::ranges::count_if(strands, inside)) / kStrands;
}

std::string layer(glm::ivec4 topLeft, glm::ivec4 elsewhere) {
  return tgaImage({64, 64}, [&](int x, int y) { return x < 32 && y < 32 ? topLeft : elsewhere; });
}

TEST(ClearLayers, DarkStrokesShaveAndLightOnesGrowByTheirOpacity) {
  const TempFolder folder;
  const auto model = sharedObj(kSquareObj);
  for (MapSource GroomSettings::*map :
       {&GroomSettings::mask, &GroomSettings::densityMap, &GroomSettings::lengthMap}) {
    const auto share = [&](glm::ivec4 topLeft, glm::ivec4 elsewhere) {
      GroomSettings settings;
      (settings.*map).path = folder.write("map.tga", layer(topLeft, elsewhere));
      const std::vector<Strand> strands = strandsOf(model, settings, kStrands);
      EXPECT_EQ(strands.size(), kStrands);
      return shareInTopLeft(strands);
    };
    EXPECT_EQ(share({0, 0, 0, 255}, {0, 0, 0, 0}), 0);
    EXPECT_EQ(share({255, 255, 255, 0}, {255, 255, 255, 255}), 0);
    EXPECT_GT(share({255, 255, 255, 255}, {255, 255, 255, 0}), 0.9f);
    if (map != &GroomSettings::lengthMap) {
      EXPECT_NEAR(share({0, 0, 0, 128}, {0, 0, 0, 0}), 0.5f / 3.5f, 0.02f);
    }
  }
}

TEST(ClearLayers, AClearCombMapHasNoDirection) {
  const TempFolder folder;
  GroomSettings settings;
  settings.combMap = folder.write("comb.tga", layer({255, 128, 0, 255}, {0, 0, 0, 0}));
  for (const Strand& strand : strandsOf(sharedObj(kSquareObj), settings, 500)) {
    if (strand.position.y < 0.45f) {
      ASSERT_LT(glm::length(strand.comb), 0.02f);
    } else if (strand.position.x < 0.45f && strand.position.y > 0.55f) {
      ASSERT_GT(strand.comb.x, 0.95f);
    }
  }
}

TEST(ClearLayers, AlphaThatIsAnotherMapIsNotOpacity) {
  const TempFolder folder;
  GroomSettings settings;
  settings.mask.path = folder.write("maps.tga", layer({255, 255, 255, 0}, {255, 255, 255, 255}));
  settings.clumpMap = {settings.mask.path, MapChannel::Alpha};
  EXPECT_NEAR(shareInTopLeft(strandsOf(sharedObj(kSquareObj), settings, kStrands)), 0.24f, 0.02f);
}

TEST(CutOuts, NoStrandTakesTheColourOfAHole) {
  const TempFolder folder;
  folder.write("hair.tga", tgaImage({16, 16}, [](int x, int) {
                 return x % 2 == 0 ? glm::ivec4(255, 0, 0, 255) : glm::ivec4(0, 255, 0, 0);
               }));
  folder.write("a.mtl", "newmtl m\nmap_Kd hair.tga\nmap_d hair.tga\n");
  const auto model =
      sharedModel(folder.write("a.obj", fmt::format("mtllib a.mtl\nusemtl m\n{}", kSquareObj)));
  const std::vector<Strand> strands = strandsOf(model, {}, kStrands);
  ASSERT_EQ(strands.size(), kStrands);
  for (const Strand& strand : strands) {
    ASSERT_EQ(glm::ivec2(strand.root.red, strand.root.green), glm::ivec2(255, 0));
  }
}

}  // namespace
}  // namespace pelage
