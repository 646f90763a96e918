// Grown strands of more than four points.
#include "hair.h"
#include "support/test_files.h"

namespace pelage {
namespace {

using LongStrands = GpuTest;
using SlowLongStrands = GpuTest;

// A ball of the size of a head, high above the floor, with hair as long as it is round.
Scene hairy(const Keys& keys) {
  return coated(Keys{"model.size=0.2", "model.position=0,2,0", "fur.count=300", "fur.points=16",
                     "fur.length=0.5"} +
                keys);
}

glm::vec3 meanReach(const Strands& strands) {
  glm::vec3 sum(0);
  for (std::size_t i = 0; i < strands.size(); ++i) sum += strands.reach(i);
  return sum / static_cast<float>(strands.size());
}

TEST_F(LongStrands, HaveTheirPointsAndExactLengthsAtEveryExtreme) {
  for (const int points : {5, 18, 32}) {
    for (const Keys& extreme : {Keys{"fur.stiffness=0", "fur.friction=0", "fur.gravity=100"},
                                {"fur.stiffness=1", "fur.wind=10", "fur.gravity=-100"}}) {
      Stage stage(hairy(bristles() + extreme +
                        Keys{fmt::format("fur.points={}", points), "fur.count=70",
                             "wind.strength=30", "model.spin=700"}));
      stage.advance(0.31);
      const Strands strands(stage);
      ASSERT_EQ(strands.pointsPerStrand, points);
      EXPECT_LT(largestOf(strands.size(),
                          [&](std::size_t i) { return std::abs(lengthOf(strands, i) / 0.5f - 1); }),
                0.01);
    }
  }
}

TEST_F(LongStrands, HangAndStandAsStiffnessSays) {
  const auto drop = [](const std::string& stiffness) {
    Stage stage(hairy(bristles() + Keys{"fur.stiffness=" + stiffness}));
    return -meanReach(Strands(stage)).y / 0.5f;
  };
  EXPECT_GT(drop("0.2"), 0.88);
  EXPECT_GT(drop("0.55"), 0.7);
  EXPECT_LT(drop("1"), 0.1);
}

TEST_F(LongStrands, DrapeOverTheBodyAndTheGroundAndComeToRest) {
  Stage stage(hairy({"model.position=0,0.25,0", "ground.kind=floor", "fur.count=3000"}));
  Ordeal ordeal{drawn(stage)};
  ordeal.play(stage, 3, 2);
  ordeal.expectSound("draped");
  EXPECT_GE(ordeal.lowest, 0);
  EXPECT_LT(ordeal.thrown, 0.03);  // it starts about where it ends
  const Strands rested = drawn(stage);
  EXPECT_GT(
      meanOf(rested.size(), [&](std::size_t i) { return rested.tip(i).y < 0.03f ? 1.f : 0.f; }),
      0.5);
  stage.advance(0.25);
  EXPECT_LT(Stir(rested, drawn(stage)).mean, 2e-4);
}

TEST_F(LongStrands, SwingAsAChainDoesAndSettleAsFrictionSays) {
  // After a sideways shove: when the tips first swing back through the middle, and how far beyond.
  const auto swing = [](const std::string& friction) {
    Scene scene =
        hairy(bristles() + Keys{"model.size=0.01", "fur.stiffness=0", "fur.collide=false",
                                "fur.count=40", "fur.wind=0", "fur.friction=" + friction});
    Stage stage(scene);
    change(stage, {"fur.wind=1", "wind.strength=2", "wind.gusts=0", "wind.direction=0"});
    stage.settleEdits();
    const glm::vec3 aside = meanReach(Strands(stage)) * glm::vec3(1, 0, 1);
    change(stage, {"fur.wind=0"});
    glm::vec2 seen(0);
    for (int step = 1; step < 70; ++step) {
      stage.advance(Stage::kStep);
      const float share = glm::dot(meanReach(Strands(stage)), aside) / glm::dot(aside, aside);
      if (share < 0 && seen.x == 0) seen.x = static_cast<float>(step * Stage::kStep);
      seen.y = std::max(seen.y, -share);
    }
    return seen;
  };
  const glm::vec2 free = swing("0");
  const float quarterPeriod = glm::half_pi<float>() / (1.2024f * std::sqrt(9.81f / 0.5f));
  EXPECT_NEAR(free.x, quarterPeriod, 0.15 * quarterPeriod);
  EXPECT_GT(free.y, 0.7);
  EXPECT_LT(swing("1").y, 0.05);
}

TEST_F(LongStrands, StayOutOfASpinningBodyInAGaleWithTheirCurls) {
  for (const Keys& keys : {Keys{"fur.count=2500"}, {"fur.curl=0.02", "fur.curl_turns=5"}}) {
    Stage stage(hairy(keys + Keys{"model.spin=400", "model.scale=1,1.3,0.7", "model.bob=0.1",
                                  "wind.strength=15"}));
    Ordeal ordeal{drawn(stage)};
    ordeal.play(stage, 1, 7);
    EXPECT_LE(ordeal.inside, 0.5) << keys[0];
  }
}

TEST_F(LongStrands, AreShelteredInTheLeeOfTheBody) {
  const auto blown = [](const Keys& keys) {
    const Keys common = bristles() + keys +
                        Keys{"model.size=1", "fur.length=0.15", "fur.points=8", "fur.count=1000"};
    Stage calm(hairy(common));
    Stage windy(hairy(common + Keys{"wind.strength=4", "wind.gusts=0"}));
    const Strands a(calm), b(windy);
    const glm::vec3 downwind = glm::normalize((meanReach(b) - meanReach(a)) * glm::vec3(1, 0, 1));
    return meanOf(a.size(), [&](std::size_t i) {
      const bool lee = glm::dot(a.root(i) - glm::vec3(0, 2, 0), downwind) > 0.43f;
      return lee ? glm::distance(a.reach(i), b.reach(i)) : 0;
    });
  };
  EXPECT_LT(blown({}), 0.4 * blown({"fur.collide=false"}));
}

TEST_F(LongStrands, KeepAVolumeWhereTheyHangTogether) {
  // With no hair to lean on, limp strands from a small ball would hang in a lock as thin as it.
  Stage stage(hairy(bristles() + Keys{"model.size=0.02", "fur.stiffness=0", "fur.count=1000"}));
  stage.advance(1);
  const Strands strands(stage);
  EXPECT_GT(meanOf(strands.size(),
                   [&](std::size_t i) { return glm::length(strands.tip(i) * glm::vec3(1, 0, 1)); }),
            0.02);
}

TEST_F(LongStrands, MoveAlikeAtAnyFrameRateAndAreCalmAfterAJump) {
  const Scene scene = hairy({"model.bob=0.1", "wind.strength=3"});
  Stage slow(scene), fast(scene);
  for (int i = 0; i < 12; ++i) slow.advance(1 / 24.0);
  for (int i = 0; i < 72; ++i) fast.advance(1 / 144.0);
  EXPECT_EQ(mostStirred(drawn(slow), drawn(fast)), 0);

  Stage stage(hairy({}));
  const Strands before = drawn(stage);
  change(stage, {"model.position=100,2,0"});
  stage.advance(0.2);
  EXPECT_LT(Stir(before, drawn(stage)).mean, 0.03);
}

TEST_F(LongStrands, GrowWhereTheyArePaintedAndOthersSwingOn) {
  Scene scene = hairy({"fur.start_bald=true", "fur.count=20000", "model.bob=0.1"});
  Stage stage(scene);
  EXPECT_EQ(drawn(stage).size(), 0);
  scene.objects[0].paint.push_back({Brush::Grow, {1, 0, 0}, {1, 0, 0}, {}, 0.2f});
  stage.update(scene);
  stage.advance(0.4);
  const Strands first = drawn(stage);
  EXPECT_LT(meanReach(first).y, -0.25);
  scene.objects[0].paint.push_back({Brush::Grow, {-1, 0, 0}, {-1, 0, 0}, {}, 0.2f});
  stage.update(scene);
  const Strands both = drawn(stage);
  EXPECT_GT(both.size(), 1.5 * first.size());
  const auto same = std::ranges::find(both.ids, first.ids[0]) - both.ids.begin();
  EXPECT_LT(glm::distance(both.tip(same), first.tip(0)), 1e-5);
}

TEST_F(SlowLongStrands, OfAHorsesTailKeepOutOfItAtAGallopInAGaleAndSettleAgain) {
  PELAGE_MODEL_OR_SKIP(path, "fbx/quaternius_Horse.fbx");
  Scene scene = openScene(
      path, {"model.clip=Armature|Run", "model.speed=0", "wind.strength=0", "fur.count=150000",
             "fur.preset=tail", "fur.length=0.75", "fur.start_bald=true"});
  scene.objects[0].paint.push_back({Brush::Grow, {5, 470, -360}, {}, {}, 70});
  Stage stage(scene);
  Ordeal ordeal{drawn(stage)};
  ASSERT_GT(ordeal.start.size(), 1000);
  const double stride = stage.clipPeriod(0);
  change(stage, {"model.speed=1"});
  ordeal.play(stage, 2 * stride, 13);
  ordeal.expectSound("a gallop");
  change(stage, {"wind.strength=15"});
  ordeal.play(stage, 2 * stride, 13);
  ordeal.expectSound("and a gale");
  EXPECT_GT(ordeal.thrown, 0.3);
  change(stage, {"model.speed=0", "wind.strength=0"});
  stage.advance(7);
  // Some locks come down on the other side of the solid tail, and stay there.
  expectRested(stage, ordeal.start, 0.15f);
}

}  // namespace
}  // namespace pelage
