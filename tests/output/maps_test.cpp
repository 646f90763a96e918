#include "core/image.h"
#include "output/output_test.h"
#include "settings/scene_file.h"

namespace pelage {
namespace {

class BakedMaps : public OutputTest {
 protected:
  // Skewed and mirrored UVs, so that the comb's axes matter.
  Scene painted() {
    const std::string model = folder.write(
        "sheet.obj",
        "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0.8 0.1\nvt 0.1 0.1\nvt 0.2 0.9\nvt 0.9 0.9\n"
        "f 1/1 2/2 3/3 4/4\n");
    Scene scene = openScene(model, {"export.map_size=256", "fur.count=1000"});
    const auto add = [&](Dab dab, glm::vec2 centre, int times) {
      dab.centre = {centre, 0};
      dab.normal = {0, 0, 1};
      dab.radius = 0.25f;
      scene.objects[0].paint.insert(scene.objects[0].paint.end(), times, dab);
    };
    add({.brush = Brush::Shave, .strength = 0.6f}, {0.25f, 0.25f}, 1);
    add({.brush = Brush::Lengthen, .length = kLongestPaint}, {0.75f, 0.25f}, 5);
    add({.brush = Brush::Comb, .direction = {1, 0.4f, 0}}, {0.25f, 0.75f}, 1);
    add({.brush = Brush::Colour, .target = {1, 0.2f, 0}}, {0.75f, 0.75f}, 1);
    add({.brush = Brush::Clump}, {0.5f, 0.5f}, 2);
    return scene;
  }
};

TEST_F(BakedMaps, WithTheirSettingsTheyGiveThePaintedCoat) {
  const Scene scene = painted();
  exported(scene, {.path = "coat.png"});
  const Scene baked = loadScene(folder.write(
      "baked.toml", "format = 2\n[object.a]\nfile = \"sheet.obj\"\nfur.count = 1000\n" +
                        readFile(folder.path("coat_maps.txt"))));
  const auto coatAt = [](const Scene& of, const SceneAssets& assets, glm::vec2 place) {
    CoatSample mean = assets[0].grooms[0]->meanUnder(
        {.centre = {place, 0}, .normal = {0, 0, 1}, .radius = 0.02f}, of.objects[0].paint);
    mean.length *= objectSettings(of, 0).fur.length;
    mean.surface = glm::vec3(mean.painted) + (1 - mean.painted.a) * mean.surface;
    return mean;
  };
  const SceneAssets ours = loadAssets(scene), theirs = loadAssets(baked);
  for (int i = 0; i < 100; ++i) {
    const glm::vec2 place = (glm::vec2(i % 10, i / 10) + 0.5f) / 10.f;
    const CoatSample wanted = coatAt(scene, ours, place), got = coatAt(baked, theirs, place);
    EXPECT_NEAR(got.density, wanted.density, 0.03);
    EXPECT_NEAR(got.length / wanted.length, 1, 0.04);
    EXPECT_LT(glm::distance(got.comb, wanted.comb), 0.05f);
    if (wanted.painted.a > 0.99f) {
      EXPECT_LT(glm::distance(got.surface, wanted.surface), 0.02f);
    }
  }
  EXPECT_GT(coatAt(baked, theirs, {0.5f, 0.5f}).clumpMap,
            1.3f * coatAt(baked, theirs, {0.1f, 0.5f}).clumpMap);
}

TEST_F(BakedMaps, AnEarlierBakeIsReplacedButNotTheUsersOwnMap) {
  const Scene scene = painted();
  exported(scene, {.path = "coat.png"});
  EXPECT_EQ(errorFrom([&] { exported(scene, {.path = "coat.png"}); }), "");
  const std::string own = folder.write("fox_length.png", "mine");
  EXPECT_TRUE(mentions(errorFrom([&] { exported(scene, {.path = "fox.png"}); }), {own}));
  EXPECT_EQ(readFile(own), "mine");
  EXPECT_FALSE(isFile(folder.path("fox.png")));
}

TEST_F(BakedMaps, EachLayerAndTheSwayHaveTheirOwnAndNoUvsIsAnError) {
  Scene scene = painted();
  assignAll(scene, {"layer.mane.fur.count=10", "layer.a/b.fur.count=10", "sway.amplitude=0.1"});
  scene.objects[0].paint.push_back({.brush = Brush::Pin, .centre = {0.5f, 1, 0}, .radius = 0.3f});
  exported(scene, {.path = "coat.png"});
  EXPECT_TRUE(isFile(folder.path("coat_mane_density.png")));
  EXPECT_TRUE(isFile(folder.path("coat_layer-2_comb.png")));
  const Image sway = loadImage(folder.path("coat_sway.png"));
  EXPECT_NEAR(sway.pixels[128 * 256 + 128].r, 128, 3);

  const Scene bare =
      openScene(folder.write("bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), {"fur.count=10"});
  EXPECT_TRUE(mentions(errorFrom([&] { exported(bare, {.path = "bare.png"}); }), {"no UVs"}));
}

}  // namespace
}  // namespace pelage
