#include "stage/assets.h"

#include "support/test_files.h"
#include "support/tga.h"

namespace pelage {
namespace {

Scene threeSpheres() {
  Scene scene;
  scene.settings.fur.count = 100;
  scene.objects = {{.name = "a", .model = "builtin:icosphere"},
                   {.name = "b", .model = "builtin:icosphere"},
                   {.name = "c", .model = "builtin:icosphere", .overrides = {{"fur.count", 0}}}};
  return scene;
}

TEST(Assets, ObjectsShareAModelAndItsRoots) {
  const SceneAssets assets = loadAssets(threeSpheres());
  EXPECT_EQ(assets[0].model, assets[2].model);
  EXPECT_EQ(assets[0].grooms[0], assets[1].grooms[0]);
  EXPECT_EQ(assets[1].grooms[0]->pageCount(), 1U);
  EXPECT_EQ(assets[2].grooms[0], nullptr);
}

TEST(Assets, OnlyWhatChangedIsLoadedAgain) {
  const TempFolder folder;
  const auto writeMask = [&](int side) {
    return folder.write("mask.tga", greyImage({side, side}, [](int, int) { return 255; }));
  };
  Scene scene = threeSpheres();
  scene.objects[1].overrides["fur.mask"] = writeMask(1);
  const SceneAssets before = loadAssets(scene);
  scene.settings.fur.count = 1'000'000;
  EXPECT_TRUE(assetsServe(before, scene));
  writeMask(2);
  EXPECT_FALSE(assetsServe(before, scene));
  scene.settings.fur.count = 100;
  const SceneAssets after = loadAssets(scene, before);
  EXPECT_EQ(after[1].model, before[1].model);
  EXPECT_EQ(after[0].grooms[0], before[0].grooms[0]);
  EXPECT_NE(after[1].grooms[0], before[1].grooms[0]);

  scene.objects[2].overrides["surface.image"] = folder.path("gone.png");
  EXPECT_TRUE(
      mentions(errorFrom([&] { loadAssets(scene, after); }), {"surface.image", "gone.png"}));
}

TEST(Assets, AModelIsLoadedAgainWhenItsTextureArrivesOrChanges) {
  const TempFolder folder;
  folder.write("skin.mtl", "newmtl skin\nmap_Kd skin.tga\n");
  Scene scene;
  scene.settings.fur.count = 100;
  scene.objects = {
      {.name = "a",
       .model = folder.write("a.obj",
                             "mtllib skin.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")}};
  SceneAssets assets = loadAssets(scene);
  for (const int side : {1, 2}) {
    EXPECT_TRUE(assetsServe(assets, scene));
    folder.write("skin.tga", greyImage({side, side}, [&](int, int) { return 100 * side; }));
    EXPECT_FALSE(assetsServe(assets, scene));
    assets = loadAssets(scene, assets);
    EXPECT_EQ(assets[0].grooms[0]->page(0)[0].red, 100 * side);
  }
}

}  // namespace
}  // namespace pelage
