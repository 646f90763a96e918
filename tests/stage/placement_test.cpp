#include "stage/placement.h"

#include "support/figure.h"
#include "support/staging.h"
#include "support/test_files.h"

namespace pelage {
namespace {

// The body's box on stage, at 60 even times through one round of its clip.
std::vector<Bounds> boxesThroughClip(const Model& model, const ModelSettings& settings = {}) {
  Placement placement(model, settings);
  std::vector<Bounds> boxes;
  for (int i = 0; i < 60; ++i) {
    placement.reset(settings, placement.period() * i / 60);
    boxes.push_back(posedBounds(model, placement.pose(0)).transformed(placement.stageFromModel(0)));
  }
  return boxes;
}

std::ranges::minmax_result<float> bottomsOf(const std::vector<Bounds>& boxes) {
  const auto ends = std::ranges::minmax(boxes, {}, [](const Bounds& box) { return box.min.y; });
  return {ends.min.min.y, ends.max.min.y};
}

Figure creature() {
  return Figure().add("Hips", animal());
}

TEST(Placement, AClipThatStartsInMidLeapLandsOnTheFloor) {
  Figure leap = creature().move({0, 0.5f, 1}, {0, 1, 0, 0, 0, 0, 0, 1, 0});
  for (const float restHeight : {0.f, 1.f}) {
    leap.model.nodes[0].translation.y = restHeight;
    const auto [lowest, highest] = bottomsOf(boxesThroughClip(leap.read()));
    EXPECT_NEAR(lowest, 0, 0.01);
    EXPECT_NEAR(highest, 1, 0.01);
  }
  EXPECT_NEAR(bottomsOf(boxesThroughClip(leap.read({.guess = false}))).min, -1, 0.01);
}

TEST(Placement, ABellyThatDipsNeitherSinksNorLeavesTheFeetInTheAir) {
  const Model model =
      creature().move({0, 2, 3, 4}, {0, 0, 0, 0, 0, 0, 0, -0.15f, 0, 0, 0, 0}).read();
  const auto [lowest, highest] = bottomsOf(boxesThroughClip(model));
  EXPECT_GT(lowest, -0.005);
  EXPECT_LT(highest, 0.01);
  EXPECT_NEAR(bottomsOf(boxesThroughClip(model, {.centre = false})).min, -0.15, 0.01);
}

TEST(Placement, ABodyThatGrowsHasItsSizeWhenGrown) {
  for (const std::vector<float>& scales :
       {std::vector{0.f, 1.f, 1.f}, {0.f, 0.5f, 1.f}, {0.001f, 1.2f, 1.f}, {0.4f, 3.f, 3.f}}) {
    for (const float rest : {1.f, scales[0]}) {
      Figure figure =
          creature().scale({0, 1, 1.5f, 2}, {scales[0], scales[1], scales[2], scales[2]});
      figure.model.nodes[0].scale = glm::vec3(rest);
      EXPECT_NEAR(boxesThroughClip(figure.read()).back().longestSide(), 2, 0.01) << scales[0];
    }
  }
  EXPECT_NEAR(boxesThroughClip(creature().scale({0, 1, 2}, {0, 1, 0}).read())[30].longestSide(), 2,
              0.03);
  EXPECT_NEAR(boxesThroughClip(creature().scale({0, 1, 2}, {1, 1.2f, 1}).read())[0].longestSide(),
              2, 1e-4);
}

TEST(Placement, APartScaledToNothingHasNoSayInTheSize) {
  Figure figure = creature().add("Prop", Shape::ball({0, 0, 0}, 0.3f)).scale({0, 1}, {0, 0});
  figure.model.nodes[1].translation = {0, -0.5f, 2};
  const Model model = figure.read();
  const Placement placement(model, {});
  EXPECT_FLOAT_EQ(placement.objectFromModel()[0][0], 1);
  EXPECT_NEAR(placement.objectFromModel()[3].y, 0, 1e-6);
}

TEST(Placement, InstancesShareOneAnalysis) {
  const Model model = creature().move({0, 1}, {0, 0, 0, 0, 0, 5}).read();
  EXPECT_EQ(measureExtent(model, {.size = 1}), measureExtent(model, {.size = 3, .speed = 2}));
  EXPECT_NE(measureExtent(model, {}), measureExtent(model, {.start = 0.5f}));
  EXPECT_EQ(model.analysis->extents.scans.size(), 1U);
}

constexpr glm::ivec2 kPicture{160, 90};

// How far the subject reaches toward the picture's edge, which is at 1, through one round of its
// clip: the least and the most.
glm::vec2 reachInPicture(Stage& stage, int rounds = 1) {
  glm::vec2 range(INFINITY, 0);
  for (int i = 0; i < 16; ++i) {
    stage.seek(rounds * stage.clipPeriod(0) * (i + 0.9) / 16);
    const Camera camera = stage.camera(kPicture);
    const glm::mat4 clipFromStage = camera.clipFromView(kPicture) * camera.viewFromWorld();
    float reach = 0;
    for (const glm::vec3 position : stage.readSurface(0).positions) {
      const glm::vec4 clip = clipFromStage * glm::vec4(position, 1);
      reach = std::max(reach, std::max(std::abs(clip.x), std::abs(clip.y)) / std::max(clip.w, 0.f));
    }
    range = {std::min(range.x, reach), std::max(range.y, reach)};
  }
  return range;
}

class Framing : public GpuTest {};

TEST_F(Framing, TheAutomaticCameraKeepsATravellingBodyWholeAndLarge) {
  const Keys bare{"fur.count=0", "model.centre=true"};
  for (const glm::vec3 end :
       {glm::vec3(0, 0, 1), glm::vec3(0, 0, 8), glm::vec3(-90, 0, 0), glm::vec3(0, 20, 5)}) {
    const Figure figure = creature().move({0, 3}, {0, 0, 0, end.x, end.y, end.z});
    Stage stage = staged(figure.read(), coated(bare));
    const glm::vec2 reach = reachInPicture(stage);
    EXPECT_GT(reach.x, 0.5f) << end.z;
    EXPECT_LT(reach.y, 0.95f) << end.z;
  }
  const Figure walk = creature().move({0, 3}, {0, 0, 0, 0, 0, 8});
  Stage carried = staged(walk.read(), coated(bare + Keys{"model.root_motion=Hips"}));
  EXPECT_LT(reachInPicture(carried, 5).y, 0.95f);
  Stage aimed = staged(walk.read(), coated(bare + Keys{"camera.target=0,0.5,0"}));
  EXPECT_GT(reachInPicture(aimed).y, 1);
}

TEST_F(Framing, TheAutomaticCameraStandsInFrontOfTheBody) {
  for (const glm::vec3 ahead :
       {glm::vec3(0, 0, 1), glm::vec3(0, 0, -1), glm::vec3(1, 0, 0), glm::vec3(-1, 0, 0)}) {
    const Figure figure = Figure()
                              .add("Trunk", Shape::ball({0, 0, 0}, 1))
                              .add("Head", Shape::ball(1.1f * ahead, 0.2f));
    const Camera camera = staged(figure.read(), coated({"fur.count=0"})).camera(kPicture);
    EXPECT_NEAR(glm::dot(glm::normalize(camera.position - camera.target), ahead), 0.73f, 0.02f);
  }
}

TEST_F(Framing, APartThatAClipScalesAwayTakesItsFurWithIt) {
  const Figure figure = creature()
                            .add("Tail", Shape::ball({0, 0, 0}, 0.3f))
                            .scale({0, 0.1f, 0.2f, 0.3f, 0.4f, 1}, {1, 1, 0, 0, 1, 1});
  Figure placed = figure;
  placed.model.nodes[1].translation = {0, 0.5f, 1.5f};
  Stage stage = staged(placed.read(), coated({}));
  const auto longestOnTail = [&] {
    const Strands strands(stage);
    return largestOf(strands.size(), [&](std::size_t i) {
      return strands.root(i).z > 0.8f ? glm::length(strands.reach(i)) : 0;
    });
  };
  stage.advance(0.25);
  EXPECT_LT(longestOnTail(), 1e-3f);
  stage.advance(0.25);
  EXPECT_GT(longestOnTail(), 0.03f);
}

TEST_F(Framing, AClipInOtherUnitsThanTheRestPoseHasTheSameCoat) {
  const auto meanLength = [](float scale, bool guess) {
    Stage stage =
        staged(creature().scale({0, 1}, {scale, scale}).read({.guess = guess}), coated({}));
    const Strands strands(stage);
    return meanOf(strands.size(), [&](std::size_t i) { return glm::length(strands.reach(i)); });
  };
  for (const bool guess : {true, false}) {
    EXPECT_NEAR(meanLength(0.01f, guess), meanLength(1, guess), 1e-3);
  }
  EXPECT_NEAR(meanLength(5, true), meanLength(1, true), 1e-3);
}

TEST_F(Framing, OutsideAnimalsAreWholeLargeAndOnTheFloorInEveryClip) {
  for (const char* name : {"bear.glb", "cat.glb", "horse.glb", "goat/scene.gltf"}) {
    PELAGE_MODEL_OR_SKIP(path, std::string("animals/") + name);
    const Model model = readBody(loadModel(path));
    Stage stage = staged(model, coated({"fur.count=0", "model.centre=true"}));
    for (const Clip& clip : model.clips) {
      SCOPED_TRACE(name + (" " + clip.name));
      const auto [lowest, highest] = bottomsOf(boxesThroughClip(model, {.clip = clip.name}));
      EXPECT_NEAR(lowest, 0, 0.012);
      EXPECT_LT(highest, 0.08);
      change(stage, {"model.clip=" + clip.name});
      const glm::vec2 reach = reachInPicture(stage);
      EXPECT_GT(reach.x, 0.5f);
      EXPECT_LT(reach.y, 0.95f);
    }
  }
}

}  // namespace
}  // namespace pelage
