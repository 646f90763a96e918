// The wind field, by what it does to a level sheet that leans with it.
#include "sway_scenes.h"

namespace pelage {
namespace {

using WindField = GpuTest;

constexpr std::size_t kColumns = 121;  // of vertices, 0.5 m apart

Scene leaningSheet(const Keys& keys) {
  return lone("builtin:flag",
              Keys{"model.size=60", "model.subdivisions=120", "model.rotation=-90,0,0",
                   "sway.amplitude=1", "sway.speed=0", "sway.frequency=0", "sway.mask=none",
                   "sway.lean=1", "sway.wind=1", "wind.strength=5"} +
                  keys);
}

TEST_F(WindField, StillAirMovesNothing) {
  const Swaying s(leaningSheet({"wind.strength=0"}), 3);
  EXPECT_EQ(farthestApart(s.rest, s.now), 0);
}

TEST_F(WindField, ASteadyFiveMetresASecondLeavesTheAmplitudeAsSet) {
  const Swaying s(leaningSheet({"wind.gusts=0", "wind.direction=270"}), 3);
  EXPECT_LT(s.worst([&](std::size_t v) { return glm::distance(s.offset(v), {0, 0, 1}); }), 1e-4);
}

TEST_F(WindField, GustsTravelDownwindAtTheWindsSpeed) {
  for (const double start : {0.0, 36000.0}) {
    const Swaying before(leaningSheet({}), start);
    const Swaying after(leaningSheet({}), start + 0.6);
    const auto mismatch = [&](int shift) {
      float sum = 0;
      for (std::size_t v = 0; v < before.size(); ++v) {
        if (v % kColumns < 10 || v % kColumns > kColumns - 11) continue;
        sum += std::abs(after.offset(v + shift).x - before.offset(v).x);
      }
      return sum;
    };
    int best = 0;
    for (int shift = -10; shift <= 10; ++shift)
      best = mismatch(shift) < mismatch(best) ? shift : best;
    EXPECT_EQ(best, 6);  // 3 m
    EXPECT_LT(mismatch(best), 0.25 * mismatch(0));
  }
}

TEST_F(WindField, ChangingTheStrengthLeavesTheGustsWhereTheyAre) {
  Stage stage(leaningSheet({}));
  stage.advance(30);
  const SurfaceData before = stage.readSurface(0);
  stage.update(sceneWith(stage.scene(), {"wind.strength=5.05"}));
  const float moved = farthestApart(before, stage.readSurface(0));
  EXPECT_GT(moved, 0);
  EXPECT_LT(moved, 0.02);
}

TEST_F(WindField, APuffBlowsOnlyNearItself) {
  Stage stage(leaningSheet({"wind.strength=0"}));
  const SurfaceData calm = stage.readSurface(0);
  const std::size_t middle = calm.positions.size() / 2;
  stage.setPuff(Puff{calm.positions[middle], {5, 0, 0}, 2});
  stage.advance(Stage::kStep);
  const SurfaceData blown = stage.readSurface(0);
  EXPECT_NEAR(blown.positions[middle].x - calm.positions[middle].x, 1, 1e-3);
  EXPECT_EQ(blown.positions[middle + 5], calm.positions[middle + 5]);
}

TEST_F(WindField, FollowsKeyframesAndSwingsAVane) {
  Stage stage(parseScene(R"(format = 1
      [keyframes]
      "wind.direction" = [[0, 0], [1, 90]]
      "wind.strength" = [[0, 0], [1, 5]]
      [wind]
      gusts = 0
      [object.it]
      file = "builtin:flag"
      fur.count = 0
      model = { centre = false, subdivisions = 1 }
      sway = { amplitude = 0.5, speed = 0, frequency = 0, lean = 1, wind = 1, mask = "u", vane = true })",
                         "keyed.toml"));
  EXPECT_LT(glm::distance(stage.readSurface(0).positions[1], {2, 0, 0}), 1e-4);
  stage.advance(1);
  EXPECT_LT(glm::distance(stage.readSurface(0).positions[1], {0, 0, -2.5f}), 1e-4);
}

TEST_F(WindField, FurFeelsTheGustThatTheSwayFeels) {
  const Keys air{"wind.turbulence=0", "wind.gust_size=25", "wind.strength=2"};
  const Swaying sheet(leaningSheet(air), 2);
  Stage stage(leaningSheet(air + Keys{"sway.amplitude=0", "fur.count=500", "fur.length=0.1",
                                      "fur.collide=false", "fur.lean=0", "fur.bend=0",
                                      "fur.scruff=0", "fur.gravity=0", "fur.guard=0",
                                      "fur.length_variation=0", "fur.tuft=0", "fur.clump=0"}));
  stage.advance(2);
  const StrandData fur = stage.readStrands(0, {.simulated = true});
  glm::dvec2 sum(0), squares(0);
  double products = 0;
  for (std::size_t i = 0; i < fur.ids.size(); ++i) {
    const glm::vec3 root = fur.points[4 * i];
    const std::size_t v = std::lround(2 * root.z) * kColumns + std::lround(2 * root.x);
    const glm::dvec2 pair(fur.points[4 * i + 3].x - root.x, sheet.offset(v).x);
    sum += pair;
    squares += pair * pair;
    products += pair.x * pair.y;
  }
  const auto count = static_cast<double>(fur.ids.size());
  const glm::dvec2 spread = glm::sqrt(squares - sum * sum / count);
  EXPECT_GT((products - sum.x * sum.y / count) / (spread.x * spread.y), 0.6);
}

TEST_F(WindField, FurGrowsFromTheSwayedSurface) {
  Stage stage(lone("builtin:flag", plainFlag() + Keys{"fur.count=300", "model.subdivisions=128"}));
  stage.advance(0.41);
  const StrandData fur = stage.readStrands(0, {.simulated = true});
  ASSERT_EQ(fur.ids.size(), 300U);
  for (std::size_t i = 0; i < fur.ids.size(); ++i) {
    const glm::vec3 root = fur.points[4 * i];
    EXPECT_NEAR(root.z, 0.1 * root.x * std::sin(3 * 0.41 - 4 * root.x), 3e-4);
  }
}

}  // namespace
}  // namespace pelage
