// The light in a coat, and round it.
#include <fmt/format.h>

#include "output/picture_files.h"
#include "support/staging.h"
#include "support/test_files.h"

namespace pelage {
namespace {

constexpr glm::ivec2 kLitSize(96, 96);

Keys colouredAll(const std::string& colour) {
  return {"fur.colouring=gradient", "fur.root_colour=" + colour, "fur.tip_colour=" + colour,
          "surface.tint=" + colour, "fur.strand_variation=0",    "fur.clump_variation=0"};
}

// A furred ball that fills most of the picture, in the sun alone.
Scene litBall(const Keys& keys) {
  return coated(Keys{"fur.count=20000", "fur.length=0.2", "fur.width=0.008", "fur.clump_size=0.1",
                     "fur.tuft_size=0.25", "fur.lod=false", "sky.light=0", "sun.colour=#ffffff",
                     "sun.intensity=4", "render.transparent=true", "render.shadow_size=768",
                     "render.msaa=1", "camera.position=0,0,4.4", "camera.target=0,0,0"} +
                colouredAll("#d08a40") + keys);
}

Radiance litPicture(const Scene& scene, glm::ivec2 size = kLitSize) {
  Stage stage(scene);
  return radianceOf(stage, size);
}

// The means of squares of pixels.
std::vector<glm::vec4> blocksOf(const Radiance& picture, int side) {
  const int across = picture.size.x / side;
  std::vector blocks(picture.pixels.size() / side / side, glm::vec4(0));
  for (int i = 0; i < std::ssize(picture.pixels); ++i) {
    blocks[i / picture.size.x / side * across + i % picture.size.x / side] +=
        picture.pixels[i] / static_cast<float>(side * side);
  }
  return blocks;
}

// As a share of the first's light.
float shareApart(const Radiance& a, const Radiance& b, int side) {
  const std::vector<glm::vec4> first = blocksOf(a, side), second = blocksOf(b, side);
  return meanOf(first.size(), [&](std::size_t i) { return std::abs(first[i].g - second[i].g); }) /
         meanColour(a).g;
}

class CoatLight : public GpuTest {
 protected:
  Keys evenLight() const {
    const std::vector white(128, glm::vec4(1));
    const std::string file =
        folder_.write("even.exr", encodeExr(white, {16, 8}, ExrPrecision::Half));
    return {"sky.environment=" + file, "sky.light=1", "sun.intensity=0"};
  }

  TempFolder folder_;
};

TEST_F(CoatLight, AWhiteCoatAllButVanishesInEvenLight) {
  for (const Keys& coat : {Keys{"fur.length=0.05"}, {"fur.length=0.3"}, {"fur.curl=0.1"}}) {
    const Radiance picture = litPicture(litBall(evenLight() + colouredAll("#ffffff") + coat));
    const std::vector<glm::vec4> blocks = blocksOf(picture, 8);
    const auto error = [&](std::size_t i) { return std::abs(blocks[i].g - blocks[i].a); };
    EXPECT_LT(meanOf(blocks.size(), error) / meanColour(picture).a, 0.06) << coat[0];
    EXPECT_LT(largestOf(blocks.size(), error), 0.15) << coat[0];
  }
}

TEST_F(CoatLight, NoCapClipsABacklitRim) {
  const Keys rim = Keys{"sun.azimuth=90",    "sun.elevation=0",          "surface.visible=false",
                        "fur.roughness=0.1", "fur.radial_roughness=0.3", "fur.count=3000",
                        "fur.width=0.03"} +
                   colouredAll("#ffffff");
  const Radiance dim = litPicture(litBall(rim + Keys{"sun.intensity=0.1"}));
  const Radiance bright = litPicture(litBall(rim + Keys{"sun.intensity=100"}));
  const auto peakOf = [](const Radiance& picture) {
    return largestOf(picture.pixels.size(), [&](std::size_t i) { return picture.pixels[i].g; });
  };
  EXPECT_GT(peakOf(bright), 256);
  EXPECT_NEAR(peakOf(bright) / peakOf(dim), 1000, 20);
}

TEST_F(CoatLight, IsTheSameRunAfterRunAndSteadyAsTheBodyMoves) {
  const Keys keys{"sky.environment=studio", "sky.light=1", "sun.intensity=0"};
  Stage stage(litBall(keys));
  const Radiance first = radianceOf(stage, kLitSize);
  EXPECT_EQ(first.pixels, litPicture(litBall(keys)).pixels);
  // A turn swells the bounds, which slides the voxels and the shadow maps over the coat.
  Radiance last = first;
  for (int step = 1; step <= 6; ++step) {
    changeWhilePaused(stage, {fmt::format("model.rotation=0,{},0", 0.05 * step),
                              fmt::format("camera.position=0,0,{}", 4.4 + 0.001 * step)});
    const Radiance next = radianceOf(stage, kLitSize);
    EXPECT_LT(shareApart(last, next, 8), 0.01) << step;
    last = next;
  }
}

TEST_F(CoatLight, AnAnimalInAGroupKeepsItsFineSelfShadow) {
  const Scene alone = litBall({"fur.clump=0.9", "sun.azimuth=340"});
  Scene group = alone;
  group.objects.push_back({.name = "far", .model = "builtin:icosphere"});
  group = sceneWith(group, {"object.far.model.position=-60,0,-80", "object.far.fur.count=100"});
  EXPECT_LT(shareApart(litPicture(alone), litPicture(group), 1), 0.01);
}

// The others are hidden far behind it. They come first, and the most fill more than one atlas.
TEST_F(CoatLight, AnAnimalIsLitAlikeWhereverItComesInACrowd) {
  const Scene alone = litBall({"sky.light=1", "sun.intensity=0", "render.shadow_size=256"});
  const Radiance expected = litPicture(alone);
  for (const int others : {1, 37, 66}) {
    Scene crowd = alone;
    Keys placed;
    for (int i = 0; i < others; ++i) {
      const std::string name = fmt::format("other{}", i);
      crowd.objects.insert(crowd.objects.begin(), {.name = name, .model = "builtin:icosphere"});
      placed.push_back(fmt::format("object.{}.model.position=0,0,{}", name, -50 - 3 * i));
      placed.push_back(fmt::format("object.{}.fur.count=0", name));
    }
    EXPECT_LT(shareApart(expected, litPicture(sceneWith(crowd, placed)), 1), 1e-3) << others;
  }
}

TEST_F(CoatLight, OneAnimalOfAGroupShadesAnother) {
  Scene group = litBall({"sun.azimuth=270", "sun.elevation=30"});
  const float open = meanColour(litPicture(group)).g;
  group.objects.push_back({.name = "before", .model = "builtin:icosphere"});
  group.objects.push_back({.name = "far", .model = "builtin:icosphere"});
  group = sceneWith(group, {"object.before.model.position=0,10,17.32", "object.before.model.size=3",
                            "object.far.model.position=-60,0,-80", "object.far.fur.count=100"});
  EXPECT_LT(meanColour(litPicture(group)).g, 0.02 * open);
}

// Strands stand a metre up from a sheet, and a wall's shadow ends halfway up them.
TEST_F(CoatLight, AShadowStaysSharpAlongALongStrand) {
  Scene scene =
      litBall(bristles() + colouredAll("#404040") +
              Keys{"fur.count=40", "fur.length=1", "fur.gravity=0", "fur.tip=1", "sun.azimuth=270",
                   "sun.elevation=0", "sun.softness=0", "model.guess=false",
                   "camera.position=0,0.5,2", "camera.target=0,0.5,0"});
  scene.objects[0].model = folder_.write("a.obj", "v -1 0 0\nv 1 0 0\nv 0 0 -0.1\nf 1 2 3\n");
  scene.objects.push_back(
      {.name = "wall",
       .model = folder_.write("b.obj", "v -1 0 0\nv 1 0 0\nv 1 0.5 0\nv -1 0.5 0\nf 1 2 3 4\n")});
  scene = sceneWith(scene, {"object.wall.fur.count=0", "object.wall.model.position=0,0,3"});
  const Radiance picture = litPicture(scene, {32, 640});
  const auto rowAt = [&](float height) {
    const auto row = static_cast<std::size_t>(320 - (height - 0.5f) * 507);
    return meanOf(32, [&](std::size_t x) { return picture.pixels[32 * row + x].g; });
  };
  EXPECT_GT(rowAt(0.56f), 0.7 * rowAt(0.65f));
  EXPECT_LT(rowAt(0.44f), 0.1 * rowAt(0.56f));
}

// A coil that is lit only by its axis would be one even shade.
TEST_F(CoatLight, ACurlHasItsOwnHighlight) {
  Scene scene =
      litBall(bristles() + colouredAll("#000000") +
              Keys{"fur.count=1", "fur.length=1", "fur.gravity=0", "fur.tip=1", "fur.width=0.02",
                   "fur.curl=0.06", "fur.curl_turns=4", "fur.roughness=0.15", "fur.shadow=false",
                   "sun.azimuth=270", "sun.elevation=0", "model.guess=false", "model.size=0.01",
                   "camera.position=0,0.5,2", "camera.target=0,0.5,0"});
  scene.objects[0].model = folder_.write("a.obj", "v -1 0 0\nv 1 0 0\nv 0 0 -1\nf 1 2 3\n");
  const Radiance picture = litPicture(scene, {64, 256});
  std::vector<float> shades;
  for (std::size_t row = 0; row < 256; ++row) {
    glm::vec4 sum(0);
    for (std::size_t x = 0; x < 64; ++x) sum += picture.pixels[64 * row + x];
    if (sum.a > 2) shades.push_back(sum.g / sum.a);
  }
  const float middle = meanOf(shades.size(), [&](std::size_t i) { return shades[i]; });
  int highlights = 0;
  for (std::size_t i = 1; i < shades.size(); ++i) {
    highlights += shades[i - 1] < middle && shades[i] >= middle ? 1 : 0;
  }
  EXPECT_GE(highlights, 3);
}

TEST_F(CoatLight, ABandLiesOverTheSurfacesColourWhereTheRampPutsIt) {
  const Keys keys = bristles() + evenLight() +
                    Keys{"fur.colouring=surface",
                         "surface.tint=#00c000",
                         "fur.tip_lightness=0",
                         "fur.count=30",
                         "fur.length=1",
                         "fur.gravity=0",
                         "model.guess=false",
                         "model.size=0.3",
                         "camera.position=0,0.5,2",
                         "camera.target=0,0.5,0",
                         "fur.ramp=0.5 clear, 0.5 #c00000, 0.75 #c00000, 0.75 clear"};
  Scene scene = litBall(keys);
  scene.objects[0].model = folder_.write("a.obj", "v -1 0 0\nv 1 0 0\nv 0 0 -0.1\nf 1 2 3\n");
  const Radiance picture = litPicture(scene, {32, 128});
  for (const float height : {0.2f, 0.38f, 0.625f, 0.87f}) {
    const auto row = static_cast<std::size_t>(64 - (height - 0.5f) * 101);
    glm::vec4 sum(0);
    for (std::size_t x = 0; x < 32; ++x) sum += picture.pixels[32 * row + x];
    EXPECT_GT(height == 0.625f ? sum.r / sum.g : sum.g / sum.r, 2) << height;
  }
}

TEST_F(CoatLight, GreyStrandsAreTheShareThatIsSetAndHaveNoBands) {
  Stage stage(litBall({"fur.grey=0.2", "fur.ramp=0 #0000ff"}));
  const Strands strands(stage);
  const auto isGrey = [&](std::size_t i) {
    return strands.colours[i * strands.pointsPerStrand].r > 0.5f ? 1.f : 0.f;
  };
  EXPECT_NEAR(meanOf(strands.size(), isGrey), 0.2, 0.01);
}

TEST_F(CoatLight, TheFloorIsDarkestWhereABodyTouchesIt) {
  const Radiance picture =
      litPicture(litBall(evenLight() + Keys{"fur.count=0", "ground.kind=floor",
                                            "model.position=0,1,0", "render.transparent=false",
                                            "sky.colour=#808080", "camera.position=0,0.3,4.5",
                                            "camera.target=0,0,0", "camera.fov=50"}),
                 {192, 65});
  const auto shadeAt = [&](float metres) {
    return picture.pixels[32 * 192 + 96 + static_cast<int>(metres * 15.46f)].g /
           picture.pixels[0].g;
  };
  // A ball hides 1 / (1 + d^2)^1.5 of an even sky from the floor, d radii from where it rests.
  for (const float away : {0.7f, 1.2f, 2.f, 6.f}) {
    EXPECT_NEAR(shadeAt(away), 1 - std::pow(1 + away * away, -1.5f), 0.15) << away;
  }
}

TEST_F(CoatLight, ANeighbourHidesTheSkyFromABareSurface) {
  Scene pair = litBall(evenLight() + Keys{"fur.count=0", "surface.tint=#404040"});
  const auto besideTheGap = [](const Scene& scene) {
    return litPicture(scene).pixels[48 * 96 + 48 + 31].g;
  };
  const float open = besideTheGap(pair);
  pair.objects.push_back({.name = "other", .model = "builtin:icosphere"});
  EXPECT_LT(besideTheGap(sceneWith(pair, {"object.other.model.position=1.85,0,0.8"})), 0.92 * open);
}

}  // namespace
}  // namespace pelage
