// The stage as the window and the commands use it: edits, the clock and the views.
#include "settings/table.h"
#include "support/staging.h"
#include "support/test_files.h"

namespace pelage {
namespace {

using Staging = GpuTest;

constexpr glm::ivec2 kSize(80, 64);

Scene lively(const Keys& keys = {}) {
  return coated(Keys{"fur.count=2503", "fur.length=0.2", "fur.width=0.01", "wind.strength=8",
                     "model.spin=60", "camera.position=0,1,4", "camera.target=0,0,0"} +
                keys);
}

Image pictureOf(Stage& stage) {
  return stage.draw(kSize).read();
}

Image pictureOf(const Scene& scene) {
  Stage stage(scene);
  return pictureOf(stage);
}

TEST_F(Staging, OneInputGivesTheSamePixelsHoweverOftenItIsDrawn) {
  Stage watched(lively());
  Stage unwatched(lively());
  for (int frame = 0; frame < 3; ++frame) {
    watched.advance(0.04);
    watched.draw(kSize + frame * 13);
  }
  unwatched.advance(0.12);
  const Image picture = pictureOf(watched);
  EXPECT_EQ(differingPixels(pictureOf(unwatched), picture), 0);
  EXPECT_EQ(differingPixels(pictureOf(watched), picture), 0);
}

TEST_F(Staging, APictureIsTheMeanOfItsExposuresWhateverChangesBetweenThem) {
  const std::vector<std::function<void(Stage&)>> changes{
      [](Stage&) {}, [](Stage& stage) { stage.advance(0); },
      [](Stage& stage) { stage.advance(0.1); }, [](Stage& stage) { stage.seek(1); },
      [](Stage& stage) { change(stage, {"sun.azimuth=200"}); }};
  const auto developed = [](Stage& stage) {
    stage.develop();
    return stage.radiance().readFloat().pixels;
  };
  for (std::size_t i = 0; i < changes.size(); ++i) {
    Stage together(lively()), apart(lively());
    together.expose(kSize, {-0.45f, 0.4f});
    apart.expose(kSize, {-0.45f, 0.4f});
    const std::vector<glm::vec4> first = developed(apart);
    for (Stage* stage : {&together, &apart}) {
      changes[i](*stage);
      stage->expose(kSize, {0.45f, -0.4f});
    }
    const std::vector<glm::vec4> second = developed(apart), both = developed(together);
    const auto error = [&](std::size_t pixel) {
      return glm::distance(both[pixel], 0.5f * (first[pixel] + second[pixel]));
    };
    EXPECT_LT(largestOf(both.size(), error), 0.01) << i;
  }
}

TEST_F(Staging, FramesOfASettledCoatMatch) {
  Stage stage(lively({"wind.strength=0", "model.spin=0"}));
  const Image first = pictureOf(stage);
  for (const double seconds : {0.01, 0.5}) {
    stage.advance(seconds);
    EXPECT_EQ(differingPixels(pictureOf(stage), first), 0);
  }
}

TEST_F(Staging, SeekingBackGivesTheFirstPictureAgain) {
  Stage stage(lively());
  const Image first = pictureOf(stage);
  stage.advance(0.1);
  EXPECT_GT(differingPixels(pictureOf(stage), first, 4), 100);
  stage.seek(0);
  EXPECT_EQ(differingPixels(pictureOf(stage), first), 0);
}

TEST_F(Staging, SeekingGivesThePoseThatPlayingDoesUnderKeyframedRates) {
  Scene scene = coated({"fur.count=0", "model.spin=10", "sway.amplitude=0.2", "sway.wind=1"});
  scene.keyframes["model.spin"] = {{0.3f, 0.f}, {2, 170.f}};
  scene.keyframes["sway.speed"] = {{1, 1.f}, {3, 9.f}, {4, 2.f}};
  scene.keyframes["wind.strength"] = {{0, 1.f}, {2.5f, 12.f}};
  Stage played(scene);
  Stage sought(scene);
  for (const double time : {0.2, 2.5, 7.0}) {
    played.advance(time - played.time());
    sought.seek(time);
    const std::vector<glm::vec3> a = played.readSurface(0).positions;
    const std::vector<glm::vec3> b = sought.readSurface(0).positions;
    EXPECT_LT(largestOf(a.size(), [&](std::size_t v) { return glm::distance(a[v], b[v]); }), 1e-4)
        << time;
  }
}

TEST_F(Staging, EveryViewAndLookDrawsSomethingOfItsOwn) {
  std::vector<Keys> ways{
      {"render.look=cel"},  {"fur.shading=plain"},      {"fur.count=0"},
      {"fur.shadow=false"}, {"fur.colouring=gradient"}, {"fur.colouring=melanin"}};
  for (const std::string& view : settingNamed("view.fur").choices) {
    ways.push_back({"view.fur=" + view});
  }
  Stage stage(lively());
  std::vector<Image> pictures;
  for (const Keys& keys : ways) {
    Scene scene = lively(keys);
    scene.objects[0].paint = {
        {.brush = Brush::Shorten, .centre = {0, 0, 1}, .normal = {0, 0, 1}, .radius = 1}};
    stage.update(scene);
    pictures.push_back(pictureOf(stage));
    for (std::size_t i = 0; i + 1 < pictures.size(); ++i) {
      EXPECT_GT(differingPixels(pictures.back(), pictures[i], 4), 50)
          << keys[0] << " looks like " << ways[i][0];
    }
  }
}

TEST_F(Staging, AnEditWhilePausedGivesThePictureThatAFreshStageWould) {
  Stage stage(lively());
  Image before = pictureOf(stage);
  for (const char* edit :
       {"fur.gravity=40", "fur.length=0.35", "fur.stiffness=0.8", "wind.strength=25",
        "wind.direction=180", "fur.count=5000", "fur.count=700", "fur.count=0", "fur.count=900",
        "model.position=0.2,0.9,0", "ground.kind=floor", "fur.stiffness=0", "fur.collide=false"}) {
    changeWhilePaused(stage, {edit});
    const Image after = pictureOf(stage);
    EXPECT_GT(differingPixels(after, before), 0) << edit;
    EXPECT_EQ(differingPixels(after, pictureOf(stage.scene()), 1), 0) << edit;
    before = after;
  }
}

TEST_F(Staging, AnEditThatIsNotToTheMotionLeavesAPausedSwingAsItIs) {
  Stage stage(lively({"model.bob=0.2"}));
  stage.advance(0.2);
  pictureOf(stage);
  const Strands swinging(stage);
  for (const char* edit : {"camera.position=3,1,2", "sun.elevation=10", "fur.tip_colour=#ff0000",
                           "fur.roughness=0.9", "surface.tint=#00ff00", "fur.width=0.002"}) {
    changeWhilePaused(stage, {edit});
    pictureOf(stage);
    EXPECT_EQ(mostStirred(Strands(stage), swinging), 0) << edit;
  }
}

TEST_F(Staging, TheCountIsExactAndDetailTakesAShareOfIt) {
  Stage stage(lively());
  EXPECT_EQ(stage.counts().strands, 2503U);
  const float width = Strands(stage).points[0].w;
  stage.setDetail(0.25);
  EXPECT_EQ(Strands(stage).size(), 626U);
  EXPECT_FLOAT_EQ(Strands(stage).points[0].w, 4 * width);
}

TEST_F(Staging, PaintChangesOnlyTheStrandsThatItTouchesAndCanBeUndone) {
  const Scene plain = lively();
  Stage stage(plain);
  const Strands all(stage);
  const Image unpainted = pictureOf(stage);
  Scene shaved = plain;
  shaved.objects[0].paint = {
      {.brush = Brush::Shave, .centre = {0, 0, 1}, .normal = {0, 0, 1}, .radius = 0.6f}};
  stage.update(shaved);
  const Strands left(stage);
  EXPECT_LT(left.size(), all.size() - 50);
  for (std::size_t i = 0; i < left.size(); ++i) {
    const float away = glm::distance(left.root(i), {0, 0, 1});
    ASSERT_GT(away, 0.29);
    ASSERT_TRUE(away < 0.61 || left.tip(i) == all.tip(left.ids[i]));
  }
  EXPECT_GT(differingPixels(pictureOf(stage), unpainted, 4), 50);
  stage.update(plain);
  EXPECT_EQ(differingPixels(pictureOf(stage), unpainted), 0);
}

TEST_F(Staging, CombingWhilePausedShowsAtOnce) {
  Scene scene = lively();
  Stage stage(scene);
  const Strands before(stage);
  scene.objects[0].paint = {{.brush = Brush::Comb,
                             .centre = {0, 0, 1},
                             .normal = {0, 0, 1},
                             .direction = {0, 1, 0},
                             .radius = 0.6f}};
  stage.update(scene);
  stage.settleEdits();
  EXPECT_GT(mostStirred(Strands(stage), before), 0.05);
  Stage fresh(scene);
  EXPECT_EQ(mostStirred(Strands(stage), Strands(fresh)), 0);
}

TEST_F(Staging, AFailedUpdateLeavesTheStageAsItWas) {
  Scene scene = lively();
  scene.objects.push_back({.name = "other", .model = "builtin:buoy"});
  Stage stage(scene);
  Stage untouched(scene);
  Scene bad = sceneWith(scene, {"fur.count=70000", "fur.length=0.4", "wind.strength=0"});
  bad.objects[1].overrides["model.clip"] = std::string("gallop");
  EXPECT_TRUE(mentions(errorFrom([&] { stage.update(bad); }), {"model.clip", "gallop"}));
  EXPECT_TRUE(mentions(errorFrom([&] { stage.update({}, {}); }), {"no object"}));
  EXPECT_EQ(stage.scene(), scene);
  stage.advance(0.05);
  untouched.advance(0.05);
  EXPECT_EQ(differingPixels(pictureOf(stage), pictureOf(untouched)), 0);
}

}  // namespace
}  // namespace pelage
