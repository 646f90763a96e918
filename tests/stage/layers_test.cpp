// Layers of fur on one object, and what instances share.
#include "settings/layers.h"
#include "stage/gpu_cost.h"
#include "support/bodies.h"
#include "support/staging.h"

namespace pelage {
namespace {

using Layers = GpuTest;
using Instances = GpuTest;

constexpr glm::ivec2 kSmall(80, 64);
constexpr Dab kGrowOnTop{
    .brush = Brush::Grow, .centre = {0, 1, 0}, .normal = {0, 1, 0}, .radius = 0.5f};

Strands strandsOf(Stage& stage, std::size_t layer) {
  return Strands(stage, {.simulated = true, .layer = layer});
}

Scene maned(const Keys& keys = {}) {
  return coated(Keys{"layer.mane.fur.count=3001", "layer.mane.fur.length=0.3",
                     "layer.mane.fur.width=0.01", "layer.mane.fur.seed=2"} +
                keys);
}

TEST_F(Layers, EachMovesAsItWouldAloneOnTheSameBody) {
  const Keys moving{"model.spin=90", "model.bob=0.1", "wind.strength=6", "fur.gravity=20"};
  Stage both(maned(moving));
  Stage coat(coated(moving));
  Stage mane(coated(moving + Keys{"fur.count=3001", "fur.length=0.3", "fur.width=0.01",
                                  "fur.seed=2", "fur.gravity=9.81"}));
  for (Stage* stage : {&both, &coat, &mane}) stage->advance(0.11);
  EXPECT_EQ(strandsOf(both, 0).points, Strands(coat).points);
  EXPECT_EQ(strandsOf(both, 1).points, Strands(mane).points);
  EXPECT_EQ(both.counts().strands, 4002U);
}

TEST_F(Layers, OneThatStartsBaldGrowsOnlyWhereItIsPaintedAndAtRest) {
  Scene scene = maned({"layer.mane.fur.start_bald=true"});
  Stage stage(scene);
  EXPECT_EQ(strandsOf(stage, 1).size(), 0U);
  stage.advance(0.1);
  scene.objects[0].layers[0].paint = {kGrowOnTop};
  stage.update(scene);
  const Strands grown = strandsOf(stage, 1);
  ASSERT_GT(grown.size(), 50U);
  EXPECT_LT(largestOf(grown.size(),
                      [&](std::size_t i) {
                        return glm::distance(grown.root(i), {0, 1, 0});
                      }),
            0.501);
  EXPECT_EQ(strandsOf(stage, 0).size(), 1001U);
  stage.advance(0.2);
  EXPECT_LT(mostStirred(grown, strandsOf(stage, 1)), 0.02 * 0.3);
}

TEST_F(Layers, AHiddenOneLeavesThePictureOfTheOthers) {
  Stage stage(maned());
  Stage plain(coated({}));
  const Keys camera{"camera.position=0,1,4", "camera.target=0,0,0"};
  change(plain, camera);
  change(stage, camera);
  const Image without = plain.draw(kSmall).read();
  EXPECT_GT(differingPixels(stage.draw(kSmall).read(), without, 4), 500);
  change(stage, {"layer.mane.fur.visible=false"});
  EXPECT_EQ(differingPixels(stage.draw(kSmall).read(), without), 0);
}

TEST_F(Layers, OneShadesAnother) {
  // The camera looks from below, past the mane, at the coat that the sun reaches through it.
  const auto brightness = [](const char* shadow) {
    Scene scene =
        maned({shadow, "fur.count=20000", "fur.width=0.004", "fur.shadow=true",
               "layer.mane.fur.start_bald=true", "layer.mane.fur.length=0.8",
               "layer.mane.fur.count=20000", "layer.mane.fur.stiffness=1", "layer.mane.fur.lean=0",
               "layer.mane.fur.bend=0", "sun.azimuth=90", "sun.elevation=35", "sky.light=0",
               "surface.tint=#404040", "camera.position=0,4,3", "camera.target=0,1,0",
               "camera.fov=4", "render.shadow_size=768"});
    scene.objects[0].layers[0].paint = {
        {.brush = Brush::Grow, .centre = {0, 0.87f, -0.5f}, .normal = {0, 1, 0}, .radius = 0.3f}};
    Stage stage(scene);
    return meanColour(radianceOf(stage, {32, 32})).r;
  };
  EXPECT_LT(brightness("layer.mane.fur.shadow=true"),
            0.7 * brightness("layer.mane.fur.shadow=false"));
}

TEST_F(Layers, RemovingOneLeavesTheOthersSwinging) {
  Scene scene = maned({"layer.tail.fur.count=500", "layer.tail.fur.seed=3", "model.bob=0.2"});
  Stage stage(scene);
  stage.advance(0.3);
  const Strands tail = strandsOf(stage, 2);
  removeLayer(scene, 0, 1);
  stage.update(scene, loadAssets(scene, stage.assets()));
  EXPECT_EQ(strandsOf(stage, 1).points, tail.points);
}

TEST_F(Layers, KeyframesMoveOnlyTheirOwn) {
  Scene scene = maned(bristles());
  scene.keyframes["object.it.layer.mane.fur.count"] = {{0, 0}, {0.1f, 700}};
  Stage stage(scene);
  EXPECT_EQ(stage.counts().strands, 1001U);
  stage.advance(0.2);
  EXPECT_EQ(strandsOf(stage, 1).size(), 700U);
  EXPECT_EQ(strandsOf(stage, 0).size(), 1001U);
}

TEST_F(Layers, AWeakMachineThinsTheCoatBeforeTheWhiskers) {
  Stage stage(coated({"fur.count=10000", "layer.whiskers.fur.count=40"}));
  stage.setDetail(0.1f);
  EXPECT_NEAR(strandsOf(stage, 0).size(), 1000, 1);
  EXPECT_EQ(strandsOf(stage, 1).size(), 40U);
}

// With more copies of its object, far enough apart not to touch.
Scene herdOf(Scene scene, int count) {
  for (int i = 1; i < count; ++i) {
    scene.objects.push_back(scene.objects[0]);
    scene.objects.back().name = std::to_string(i);
    scene.objects.back().overrides["model.position"] = glm::vec3(3 * i, 0, 0);
  }
  return scene;
}

std::int64_t bytesToDraw(const Scene& scene, glm::ivec2 size = kSmall) {
  Stage(scene).draw(size);  // the device keeps its rings
  const std::int64_t before = gpuUsage().bytes;
  Stage stage(scene);
  stage.advance(Stage::kStep);
  stage.draw(size);
  return gpuUsage().bytes - before;
}

TEST_F(Instances, AnObjectWithTenStrandsCostsUnderTwoMegabytes) {
  const Scene one = coated({"fur.count=10", "render.cull=false"});
  const std::int64_t each = (bytesToDraw(herdOf(one, 5)) - bytesToDraw(one)) / 4;
  EXPECT_GT(each, 0);
  EXPECT_LT(each, 2'000'000);
}

TEST_F(Instances, ShareTheirMeshAndRootsUntilOneIsPainted) {
  Scene scene = herdOf(coated({"fur.count=200000", "fur.collide=false"}), 3);
  Stage stage(scene);
  const auto groom = [&](std::size_t object) { return stage.assets()[object].grooms[0]; };
  EXPECT_EQ(groom(0), groom(2));
  const std::int64_t shared = gpuUsage().bytes;

  scene.objects[0].paint = {{.centre = {0, 1, 0}, .radius = 1}};
  stage.update(scene);
  EXPECT_NE(groom(0), groom(1));
  EXPECT_EQ(groom(1), groom(2));
  EXPECT_EQ(gpuUsage().bytes - shared, sizeof(Root) * slotsFor(200'000));
  EXPECT_LT(stage.readStrands(0, {.count = 1000}).ids.size(), 950U);
  EXPECT_EQ(stage.readStrands(1, {.count = 1000}).ids.size(), 1000U);
}

TEST_F(Instances, AFurtherOneAddsNoMeshOrTexture) {
  const Scene one = openScene("builtin:ruins/arch.glb", {"fur.count=0"});
  const Model model = loadModel(one.objects[0].model);
  // The second would also bring the far shadow map.
  EXPECT_LT(bytesToDraw(herdOf(one, 3)) - bytesToDraw(herdOf(one, 2)),
            25 * model.vertices.size() + 1000);
}

TEST_F(Instances, TheCostOfASceneIsKnownBeforeItIsSpent) {
  constexpr glm::ivec2 kPicture(320, 180);
  for (const Scene& scene :
       {herdOf(maned({"fur.count=70000", "fur.lod=false", "render.shadow_size=1024"}), 2),
        openScene("flag"), openScene("meadow", {"grass.count=100000"})}) {
    const auto known = static_cast<double>(gpuCost(scene, loadAssets(scene), kPicture).total());
    const auto spent = static_cast<double>(bytesToDraw(scene, kPicture));
    EXPECT_GT(known, 0.9 * spent) << scene.objects[0].name;
    EXPECT_LT(known, 2 * spent) << "a level view draws half the grass that one from above can";
  }
}

}  // namespace
}  // namespace pelage
