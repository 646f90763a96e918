// The solver, by the strands that it leaves.
#include "support/bodies.h"
#include "support/staging.h"

namespace pelage {
namespace {

using FurMotion = GpuTest;

constexpr float kLength = 0.06f;  // m: the default
constexpr float kRounding = 2e-6f;

// For tests that are not about contact: the collider is the slow part of a step.
Keys inOpenAir() {
  return {"fur.collide=false"};
}

// Long limp fur that lies on the skin and on the floor.
Keys draped() {
  return {"fur.length=0.3", "fur.stiffness=0.1", "ground.kind=floor", "model.position=0,1.01,0"};
}

float meanReach(Stage& stage, glm::vec3 direction) {
  const Strands s(stage);
  return meanOf(s.size(), [&](std::size_t i) { return glm::dot(s.reach(i), direction); });
}

// The farthest that any tip strays, in `steps` steps, from where it is now.
float strayOver(Stage& stage, int steps) {
  const Strands start(stage);
  return largestOf(steps, [&](std::size_t) {
    stage.advance(Stage::kStep);
    return mostStirred(start, Strands(stage));
  });
}

// The mean droop at each step after gravity is switched on, as a share of the droop at rest.
std::vector<float> fallWith(const Keys& keys, double step = Stage::kStep) {
  const Scene scene = coated(bristles() + inOpenAir() + keys + Keys{"fur.gravity=4"});
  Stage stage(scene, loadAssets(scene), 1, step);
  const float rest = meanReach(stage, {0, -1, 0});
  changeWhilePaused(stage, {"fur.gravity=0"});
  const float level = meanReach(stage, {0, -1, 0});
  stage.update(scene);
  std::vector<float> droops;
  for (int i = 0; i < 120; ++i) {
    stage.advance(Stage::kStep);
    droops.push_back((meanReach(stage, {0, -1, 0}) - level) / (rest - level));
  }
  return droops;
}

TEST_F(FurMotion, TipsAgreeAtAnyFrameRateAndAfterAHitch) {
  const auto tipsAfterTwoSeconds = [](int frames) {
    Stage stage = staged(Limb::model(), coated(inOpenAir() + Keys{"wind.strength=8"}));
    for (int i = 0; i < frames; ++i) {
      stage.advance(1.9 / frames);
      stage.readSurface(0);  // as drawing does, this poses the body between steps
    }
    return Strands(stage);
  };
  const Strands sixty = tipsAfterTwoSeconds(114);
  for (const int frames : {1, 46, 274}) {
    EXPECT_EQ(tipsAfterTwoSeconds(frames).points, sixty.points) << frames << " frames";
  }
}

TEST_F(FurMotion, RootsLieOnThePosedSkinBetweenSteps) {
  Stage stage = staged(Limb::model(), coated({"model.spin=90", "model.bob=0.1"}));
  glm::vec3 before(0);
  for (int frame = 0; frame < 8; ++frame) {
    stage.advance(0.3 * Stage::kStep);
    const Strands s(stage, {});
    const SurfaceData surface = stage.readSurface(0);
    EXPECT_LT(largestOf(s.size(),
                        [&](std::size_t i) {
                          return glm::distance(s.root(i), Seat(stage, surface, s.ids[i]).position);
                        }),
              kRounding);
    EXPECT_NE(s.root(0), before);
    before = s.root(0);
  }
}

TEST_F(FurMotion, AJumpLeavesItCalm) {
  for (const char* jump : {"model.position=100,0,0", "model.position=0,1.5,0",
                           "model.rotation=0,180,0", "model.size=20"}) {
    Stage stage(coated(inOpenAir()));
    stage.advance(0.1);
    change(stage, {jump});
    stage.advance(Stage::kStep);
    EXPECT_LT(strayOver(stage, 10), 0.01 * kLength) << jump;
  }
}

TEST_F(FurMotion, ScrubbingLoopingAndChangingClipsLeaveItCalm) {
  Stage stage = staged(Limb::model(), coated(inOpenAir() + Keys{"model.speed=0.1"}));
  // At this pace a tip turns by less than this in five steps.
  constexpr float kCalm = 0.05f * kLength;
  stage.advance(0.1);
  stage.seek(8);
  EXPECT_LT(strayOver(stage, 5), kCalm) << "scrubbed";
  change(stage, {"model.clip=twist"});
  EXPECT_LT(strayOver(stage, 5), kCalm) << "another clip";
  stage.seek(9.96);
  stage.advance(3 * Stage::kStep);
  EXPECT_LT(strayOver(stage, 5), kCalm) << "looped";
}

TEST_F(FurMotion, FurGrownBackOnABodyThatMovedOnIsCalm) {
  Stage stage = staged(Limb::model(), coated(inOpenAir() + Keys{"model.speed=0.1"}));
  change(stage, {"fur.count=0"});
  stage.advance(1);
  change(stage, {"fur.count=500"});
  EXPECT_LT(strayOver(stage, 5), 0.05 * kLength);
}

TEST_F(FurMotion, SteadyMotionIsNeverAJump) {
  // It goes a third of its own size in each step, and the air that it meets blows its fur back.
  Scene scene = coated(bristles() + inOpenAir() +
                       Keys{"model.size=0.1", "fur.length=0.01", "fur.gravity=0", "fur.wind=4"});
  scene.keyframes["model.position"] = {{0, glm::vec3(0)}, {1, glm::vec3(4, 0, 0)}};
  Stage stage(scene);
  stage.advance(0.5);
  EXPECT_GT(meanReach(stage, {-1, 0, 0}), 0.1 * 0.01);
}

// A limb that slides along X, and snaps back by `snap` metres at the end of each second.
Model slidingLimb(float snap) {
  Model model = Limb::model();
  model.clips = {
      {"slide",
       1,
       {{.path = Channel::Path::Translation, .times = {0, 1}, .values = {0, 0, 0, snap, 0, 0}}}}};
  return model;
}

TEST_F(FurMotion, ASmallSnapAtTheEndOfALoopThrowsNoTip) {
  for (const float snap : {0.02f, 0.05f, 0.1f}) {
    Stage stage = staged(slidingLimb(snap), coated(inOpenAir()));
    stage.advance(0.9);
    EXPECT_LT(strayOver(stage, 20), 0.02 * kLength) << snap;
  }
}

TEST_F(FurMotion, FurThatIsSwingingSwingsOnThroughASnap) {
  const Scene scene = coated(inOpenAir() + Keys{"fur.friction=0", "fur.length=0.3", "fur.wind=0"});
  const auto swung = [&](float snap) {
    Stage stage = staged(slidingLimb(snap), scene);
    stage.advance(0.8);
    change(stage, {"fur.gravity=30"});
    stage.advance(0.3);
    return Strands(stage);
  };
  EXPECT_LT(meanStirred(swung(0.05f), swung(0)), 0.01 * 0.3);
}

TEST_F(FurMotion, EveryExtremeKeepsLinksTheirLengthAndThenDiesDown) {
  const std::vector<Keys> extremes{
      {"fur.gravity=100", "fur.stiffness=0", "fur.friction=0"},
      {"fur.gravity=-100", "fur.stiffness=1", "fur.friction=0"},
      {"wind.strength=40", "fur.wind=10", "fur.stiffness=0", "fur.friction=1"},
      {"model.spin=720", "model.bob=0.5", "model.bob_rate=5", "fur.stiffness=1"},
      {"fur.length=0.002", "fur.gravity=100", "wind.strength=40", "fur.friction=0"},
      {"fur.length=20", "fur.stiffness=0", "ground.kind=floor"}};
  for (const Keys& keys : extremes) {
    Stage stage(coated(bristles() + Keys{"fur.count=301"}));
    stage.advance(Stage::kStep);
    change(stage, keys);
    stage.advance(8.5 * Stage::kStep);
    const Strands s(stage);
    const float length = objectSettings(stage.scene(), 0).fur.length;
    EXPECT_LT(largestOf(3 * s.size(),
                        [&](std::size_t i) {
                          return std::abs(3 * glm::length(s.link(i / 3, i % 3)) / length - 1);
                        }),
              0.01)
        << keys[0];

    // Lengths hold even in a solver that blows up. Under steady forces, a stable one comes to rest.
    change(stage, {"wind.gusts=0", "wind.turbulence=0", "model.spin=0", "model.bob=0",
                   "fur.friction=0.35"});
    stage.advance(4);
    const Strands before(stage);
    stage.advance(Stage::kStep);
    EXPECT_LT(meanStirred(before, Strands(stage)), 0.002 * length) << keys[0];
  }
}

TEST_F(FurMotion, ASettledCoatIsStillFromTimeZero) {
  for (const Keys& keys : {Keys{}, Keys{"wind.strength=6", "wind.gusts=0", "wind.turbulence=0"},
                           Keys{"fur.friction=0", "fur.stiffness=0.9"}, draped(),
                           bristles() + Keys{"fur.stiffness=0.2"}}) {
    Stage stage(coated(keys));
    const float length = objectSettings(stage.scene(), 0).fur.length;
    EXPECT_LT(strayOver(stage, 30), 0.01 * length) << testing::PrintToString(keys);
    stage.advance(1);
    EXPECT_EQ(strayOver(stage, 5), 0) << testing::PrintToString(keys);
  }
}

TEST_F(FurMotion, ADisturbedCoatComesToExactRestOnSkinAndFloor) {
  Stage stage(coated(draped() + Keys{"wind.strength=10"}));
  stage.advance(0.2);
  change(stage, {"wind.strength=0"});
  stage.advance(8);
  EXPECT_EQ(strayOver(stage, 5), 0);
}

TEST_F(FurMotion, HalvingTheStepKeepsTheDroopAndTheSwing) {
  for (const Keys& keys : {Keys{}, draped()}) {
    const Scene scene = coated(keys);
    const SceneAssets assets = loadAssets(scene);
    Stage whole(scene, assets);
    Stage half(scene, assets, 1, Stage::kStep / 2);
    whole.advance(0.5);
    half.advance(0.5);
    EXPECT_LT(meanStirred(Strands(whole), Strands(half)),
              0.01 * objectSettings(scene, 0).fur.length);
  }
  const std::vector<float> whole = fallWith({"fur.length=0.3"});
  const std::vector<float> half = fallWith({"fur.length=0.3"}, Stage::kStep / 2);
  EXPECT_LT(largestOf(whole.size(), [&](std::size_t i) { return std::abs(whole[i] - half[i]); }),
            0.15);
  EXPECT_NEAR(half.back(), 1, 0.01);
}

TEST_F(FurMotion, AResetInACrouchStaysCalm) {
  Stage stage = staged(Limb::model(), coated({"model.start=1", "model.speed=0", "fur.length=0.2"}));
  stage.seek(0);
  EXPECT_LT(strayOver(stage, 30), 0.02 * 0.2);
}

TEST_F(FurMotion, TheModelsUnitsChangeNothing) {
  const auto moved = [](float unit) {
    Stage stage = staged(Limb::model(unit), coated({"wind.strength=5"}));
    stage.advance(0.2);
    return Strands(stage, {});
  };
  const Strands metres = moved(1);
  for (const float unit : {0.01f, 100.f}) {
    const Strands other = moved(unit);
    ASSERT_EQ(other.size(), metres.size());
    EXPECT_LT(meanStirred(metres, other), 0.01 * kLength) << unit;
  }
}

TEST_F(FurMotion, NoFrictionKeepsSwingingAndFullFrictionBarelyOvershoots) {
  for (const char* length : {"fur.length=0.06", "fur.length=0.5"}) {
    Stage stage(coated(bristles() + inOpenAir() + Keys{"fur.friction=0", "fur.gravity=0", length}));
    const Strands level(stage);
    change(stage, {"fur.gravity=4"});
    Stage resting(stage.scene());
    const Strands rest(resting);
    stage.advance(2);
    std::vector<float> swings(rest.size());
    for (int step = 0; step < 60; ++step) {
      stage.advance(Stage::kStep);
      const Strands now(stage);
      for (std::size_t i = 0; i < now.size(); ++i) {
        swings[i] = std::max(swings[i], glm::distance(now.tip(i), rest.tip(i)));
      }
    }
    const float swing = meanOf(swings.size(), [&](std::size_t i) { return swings[i]; });
    EXPECT_GT(swing, 0.25 * meanStirred(level, rest)) << "after two seconds, with " << length;

    const std::vector<float> free = fallWith({"fur.friction=0", length});
    const std::vector<float> damped = fallWith({"fur.friction=1", length});
    EXPECT_LT(std::ranges::max(damped), 1.05) << length;
    EXPECT_NEAR(damped.back(), 1, 0.02) << length;
    const float usual = std::ranges::max(fallWith({length}));
    EXPECT_GT(usual, std::ranges::max(damped)) << length;
    EXPECT_LT(usual, std::ranges::max(free)) << length;
  }
}

TEST_F(FurMotion, GravityStiffnessAndWindDoWhatTheySay) {
  Stage stage(coated(bristles() + inOpenAir()));
  const auto reachWith = [&](const Keys& keys, glm::vec3 direction) {
    change(stage, keys);
    stage.seek(0);
    return meanReach(stage, direction) / kLength;
  };
  constexpr glm::vec3 kDown(0, -1, 0);
  const float usual = reachWith({}, kDown);
  EXPECT_GT(usual, 0.1);
  EXPECT_GT(reachWith({"fur.gravity=30"}, kDown), 1.5 * usual);
  EXPECT_NEAR(reachWith({"fur.gravity=-9.81"}, kDown), -usual, 0.02);
  EXPECT_NEAR(reachWith({"fur.gravity=0"}, kDown), 0, 0.02);
  EXPECT_GT(reachWith({"fur.gravity=9.81", "fur.stiffness=0"}, kDown), 0.95);
  EXPECT_LT(reachWith({"fur.stiffness=1"}, kDown), 0.03);

  const float breeze =
      reachWith({"fur.stiffness=0.55", "wind.gusts=0", "wind.strength=3"}, {1, 0, 0});
  EXPECT_GT(breeze, 0.05);
  EXPECT_GT(reachWith({"wind.strength=12"}, {1, 0, 0}), 2 * breeze);
  EXPECT_GT(reachWith({"wind.direction=270"}, {0, 0, 1}), 2 * breeze);
  EXPECT_NEAR(reachWith({"fur.wind=0"}, {0, 0, 1}), 0, 0.02);
}

TEST_F(FurMotion, FurTrailsBehindAMovingBody) {
  Stage stage(coated(bristles() + inOpenAir() + Keys{"fur.wind=0", "model.bob=0.1"}));
  stage.advance(1.25);  // at the top, and pulled down hardest
  const float atTop = meanReach(stage, {0, 1, 0});
  stage.advance(0.5);
  EXPECT_GT(atTop - meanReach(stage, {0, 1, 0}), 0.1 * kLength);
}

}  // namespace
}  // namespace pelage
