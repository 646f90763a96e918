#include "settings/layers.h"

#include <random>

#include "settings/scene_file.h"
#include "settings/scene_keys.h"
#include "settings/scene_paths.h"
#include "settings/table.h"
#include "support/keys.h"
#include "support/test_files.h"

namespace pelage {
namespace {

constexpr std::string_view kHorse = R"(
[fur]
length = 0.02
gravity = 3

[keyframes]
"layer.mane.fur.lean" = [[0, 10], [2, 30]]

[object.horse]
file = "horse.glb"

[object.horse.layer.mane]
fur.preset = "mane"
fur.length = 0.4
fur.mask = "mane.png"
paint = [{ brush = "grow", centre = [0, 1, 0], radius = 0.1 }]

[object.horse.layer."left whiskers"]
fur.preset = "whiskers"

[object.foal]
file = "horse.glb"
)";

Scene horse() {
  return parseScene(kHorse, absolutePath("stable/a.toml"));
}

TEST(LayerSettings, ALayerStartsFromTheDefaultsAndNotFromTheCoat) {
  const Scene scene = horse();
  ASSERT_EQ(layerCount(scene.objects[0]), 3U);
  EXPECT_EQ(layerName(scene.objects[0], 2), "left whiskers");
  EXPECT_EQ(layerSettings(scene, 0, kCoat).gravity, 3);
  EXPECT_EQ(layerSettings(scene, 0, 1).gravity, FurSettings().gravity);
  EXPECT_EQ(layerSettings(scene, 0, 1).length, 0.4f);
  EXPECT_EQ(paintOf(scene.objects[0], 1).size(), 1U);
  EXPECT_EQ(std::ranges::count(pathsNamedBy(scene), absolutePath("stable/mane.png")), 1);
}

TEST(LayerSettings, ABareKeyGoesToCoatsAndALayersKeyMakesTheLayer) {
  const Scene scene =
      sceneWith(horse(), {"fur.length=0.5", "layer.tail.fur.curl=0.2",
                          "object.foal.layer.tail.fur.curl=0.1", "layer.coat.fur.tip=0.9"});
  EXPECT_EQ(layerSettings(scene, 1, kCoat).length, 0.5f);
  EXPECT_EQ(layerSettings(scene, 0, 1).length, 0.4f);
  EXPECT_EQ(layerSettings(scene, 0, 3).curl, 0.2f);
  EXPECT_EQ(layerSettings(scene, 1, 1).curl, 0.1f);
  EXPECT_EQ(layerSettings(scene, 0, kCoat).tip, 0.9f);
  EXPECT_EQ(layerSettings(scene, 1, kCoat).tip, FurSettings().tip);
}

TEST(LayerSettings, ANameMayBeQuotedAsInAFile) {
  const Scene scene = sceneWith(horse(), {R"(layer."left whiskers".fur.count=9)"});
  ASSERT_EQ(layerCount(scene.objects[0]), 3U);
  EXPECT_EQ(layerSettings(scene, 0, 2).count, 9);
  EXPECT_EQ(valueOf(scene, "layer.absent.fur.count"), Value(0));
}

TEST(LayerSettings, TheCommandLineKeepsTheirOrderAndPutsPresetsFirst) {
  const Scene scene = openScene(
      "furball", {"layer.b.fur.length=0.3", "layer.a.fur.count=9", "layer.b.fur.preset=mane"});
  EXPECT_EQ(layerName(scene.objects[0], 1), "b");
  EXPECT_EQ(layerSettings(scene, 0, 1).length, 0.3f);
  EXPECT_EQ(layerSettings(scene, 0, 1).groom.fit, 0);
  EXPECT_EQ(scene.settings, openScene("furball").settings);
}

TEST(LayerSettings, WhiskersAreFewAndKeepTheirWidthAndAUsersOwnCount) {
  const FurSettings usual = layerSettings(horse(), 0, 2);
  EXPECT_LT(usual.count, 50'000);
  const Scene scene = sceneWith(horse(), {"layer.w.fur.count=40", "layer.w.fur.preset=whiskers",
                                          "fur.fit=0.5", "fur.count=77", "fur.preset=fox"});
  EXPECT_EQ(layerSettings(scene, 0, 3).count, 40);
  EXPECT_EQ(layerSettings(scene, 0, 3).width, usual.width);
  EXPECT_EQ(layerSettings(scene, 0, kCoat).groom.fit, 0.5f);
  EXPECT_EQ(layerSettings(scene, 0, kCoat).count, 77);
}

TEST(LayerSettings, KeyframesFollowALayerThatIsRenamedDuplicatedOrRemoved) {
  Scene scene = sceneWith(horse(), {"export.layer=mane"});
  renameLayer(scene, 0, 1, "crest");
  duplicateLayer(scene, 0, 1, "copy");
  EXPECT_EQ(scene.settings.exports.layer, "crest");
  EXPECT_EQ(valueAt(scene, "layer.crest.fur.lean", 1), Value(20.f));
  removeLayer(scene, 0, 1);
  LayeredSettings settings = layeredSettings(scene, 0);
  applyKeyframes(scene, 0, 2, settings);
  EXPECT_EQ(settings.layers[2].lean, 30);
  EXPECT_EQ(settings.layers[kCoat].lean, FurSettings().lean);
  EXPECT_EQ(scene.keyframes.size(), 1U);
  EXPECT_EQ(scene.settings.exports.layer, "");
}

TEST(LayerSettings, ACopyOfTheCoatHasWhatTheCoatTookFromTheScene) {
  Scene scene = horse();
  duplicateLayer(scene, 0, kCoat, freeLayerName(scene.objects[0], "coat"));
  EXPECT_EQ(layerName(scene.objects[0], 3), "coat 2");
  EXPECT_EQ(layerSettings(scene, 0, 3), layerSettings(scene, 0, kCoat));
}

TEST(LayerSettings, MistakesAreNamedAndChangeNothing) {
  Scene scene = horse();
  const auto set = [&](const char* key, const char* text) {
    return errorFrom([&] { assign(scene, key, text); });
  };
  EXPECT_TRUE(mentions(set("layer.new.fur.lenght", "1"), {"fur.length"}));
  EXPECT_TRUE(mentions(set("layer.new.fur.length", "-1"), {"fur.length"}));
  EXPECT_TRUE(mentions(set("layer.new.model.size", "1"), {"only fur keys"}));
  EXPECT_TRUE(mentions(set("layer.K\xF6rper.fur.length", "1"), {"K%F6rper", "UTF-8"}));
  EXPECT_TRUE(mentions(set("layer.fur.length", "1"), {"layer.NAME.fur.length"}));
  EXPECT_TRUE(mentions(errorFrom([&] { renameLayer(scene, 0, 1, "coat"); }), {"already"}));
  EXPECT_TRUE(mentions(errorFrom([&] { renameLayer(scene, 0, 1, "a.b"); }), {"a.b"}));
  EXPECT_TRUE(mentions(errorFrom([&] { removeLayer(scene, 0, kCoat); }), {"coat"}));
  EXPECT_EQ(scene, horse());

  const auto read = [](std::string_view more) {
    return errorFrom(
        [&] { parseScene(fmt::format("[object.a]\nfile = 'a.glb'\n{}", more), "a.toml"); });
  };
  EXPECT_TRUE(mentions(read("[object.a.layer.m]\nlength = 1"), {"a.toml:4", "fur.length"}));
  EXPECT_TRUE(mentions(read("[layer.m]\nfur.length = 1"), {"[object.NAME.layer.LAYER]"}));
  EXPECT_TRUE(mentions(read("[keyframes]\n'layer.m.fur.tip' = [[0, 1]]"), {"no layer \"m\""}));
  while (layerCount(scene.objects[0]) < kMaxLayers) {
    addLayer(scene.objects[0], freeLayerName(scene.objects[0], "more"));
  }
  EXPECT_TRUE(mentions(set("layer.new.fur.length", "1"), {"limit"}));
}

TEST(LayerSettings, AnyEditsSaveAndOpenAsTheyWere) {
  std::mt19937 random(7);
  Scene scene = horse();
  const std::string path = absolutePath("stable/a.toml");
  for (int edit = 0; edit < 200; ++edit) {
    const std::size_t object = random() % 2;
    SceneObject& owner = scene.objects[object];
    const std::size_t layer = random() % layerCount(owner);
    const std::string name =
        freeLayerName(owner, std::array{"狐", "a \"b\"", "fur", "paint", "x]#"}[random() % 5]);
    errorFrom([&] {
      switch (random() % 6) {
        case 0:
          return addLayer(owner, name);
        case 1:
          return duplicateLayer(scene, object, layer, name);
        case 2:
          return renameLayer(scene, object, layer, name);
        case 3:
          return removeLayer(scene, object, layer);
        case 4:
          return paintOf(owner, layer).push_back({.radius = 0.5f});
        default:
          return assign(scene, layerKey(owner, layer, settingNamed("fur.lean")), "12", 0.5);
      }
    });
    ASSERT_EQ(parseScene(sceneText(scene, path), path), scene) << sceneText(scene, path);
  }
}

}  // namespace
}  // namespace pelage
