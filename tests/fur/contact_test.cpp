// Fur against other objects.
#include "support/bodies.h"
#include "support/staging.h"

namespace pelage {
namespace {

using Contact = GpuTest;

constexpr float kBristle = 0.2f;
constexpr float kBall = 0.3f;  // m: its radius

// A furred sphere of radius 1 m, and a bald ball far from it.
Scene withBall(const Keys& keys = {}) {
  Scene scene = coated(bristles() + Keys{"fur.count=6000", "fur.length=0.2", "fur.gravity=0",
                                         "fur.scruff=15", "fur.stiffness=0.7"});
  scene.objects.push_back({.name = "ball", .model = "builtin:icosphere"});
  return sceneWith(scene, Keys{"object.ball.fur.count=0", "object.ball.model.size=0.6",
                               "object.ball.model.position=0,0,9"} +
                              keys);
}

glm::vec3 ballAt(float degrees) {
  constexpr float kGap = 0.05f;
  const float angle = glm::radians(degrees);
  return (1 + kGap + kBall) * glm::vec3(std::sin(angle), 0, std::cos(angle));
}

std::string placeBall(glm::vec3 centre) {
  return fmt::format("object.ball.model.position={},{},{}", centre.x, centre.y, centre.z);
}

// How many simulated points lie deeper than a tenth of a strand within a ball.
std::ptrdiff_t pointsIn(const StrandData& strands, glm::vec3 centre) {
  return std::ranges::count_if(strands.points, [&](glm::vec4 point) {
    return glm::distance(glm::vec3(point), centre) < kBall - 0.1f * kBristle;
  });
}

// The mean distance from their own rest of the tips of strands that grow under `place`.
float stirredUnder(const Strands& rest, const Strands& now, glm::vec3 place) {
  std::vector<float> moved;
  for (std::size_t i = 0; i < rest.size(); ++i) {
    if (glm::distance(rest.root(i), glm::normalize(place)) > 0.15f) continue;
    moved.push_back(glm::distance(rest.tip(i), now.tip(i)));
  }
  return meanOf(moved.size(), [&](std::size_t i) { return moved[i]; });
}

TEST_F(Contact, ABallRolledAlongAFlankLeavesAFurrowThatSpringsBack) {
  Stage stage(withBall());
  const Strands rest(stage);
  ASSERT_GT(pointsIn(rest, ballAt(30)), 50);
  for (int step = 0; step <= 30; ++step) {
    change(stage, {placeBall(ballAt(2.f * static_cast<float>(step) - 30))});
    stage.advance(Stage::kStep);
  }
  const Strands pressed(stage);
  EXPECT_EQ(pointsIn(pressed, ballAt(30)), 0);
  EXPECT_GT(stirredUnder(rest, pressed, ballAt(30)), 0.5 * kBristle);
  EXPECT_GT(stirredUnder(rest, pressed, ballAt(12)), 0.1 * kBristle) << "behind it";
  EXPECT_EQ(stirredUnder(rest, pressed, ballAt(120)), 0);

  change(stage, {placeBall({0, 0, 9})});
  stage.advance(1.5);
  EXPECT_LT(mostStirred(rest, Strands(stage)), 0.02 * kBristle);
}

TEST_F(Contact, FurStartsClearOfAStillObjectAndStaysStill) {
  for (const Keys& keys :
       {Keys{}, Keys{"object.ball.fur.count=50"}, Keys{"object.ball.model.scale=-1,1,1"}}) {
    Stage stage(withBall(Keys{placeBall(ballAt(0))} + keys));
    EXPECT_EQ(pointsIn(Strands(stage), ballAt(0)), 0) << testing::PrintToString(keys);
    stage.advance(1);
    const Strands later(stage);
    stage.advance(Stage::kStep);
    EXPECT_LT(mostStirred(later, Strands(stage)), 0.005 * kBristle) << testing::PrintToString(keys);
  }
}

TEST_F(Contact, AnObjectMovedWhilePausedPushesFurAtOnceAndOneThatDoesNotCollideDoesNot) {
  Stage stage(withBall());
  const Strands rest(stage);
  changeWhilePaused(stage, {placeBall(ballAt(0))});
  EXPECT_EQ(pointsIn(Strands(stage), ballAt(0)), 0);
  changeWhilePaused(stage, {"object.ball.surface.collide=false"});
  EXPECT_EQ(mostStirred(rest, Strands(stage)), 0);
}

TEST_F(Contact, ABallSunkInFurIsShadedAlikeWhetherItIsBaldOrNot) {
  // The sun is behind the eye, so the fur inside the ball must not darken its face.
  const auto face = [](const char* count) {
    Stage stage(withBall({count, "object.ball.model.position=0,0,0.92", "fur.width=0.02",
                          "fur.scruff=50", "fur.guard=0.15", "fur.guard_length=3",
                          "fur.collide=false", "sun.azimuth=270", "sun.elevation=0", "sky.light=0",
                          "camera.position=0,0,4", "camera.target=0,0,0", "camera.fov=5"}));
    return meanColour(radianceOf(stage, {32, 32})).g;
  };
  EXPECT_NEAR(face("object.ball.fur.count=0") / face("object.ball.fur.count=1"), 1, 0.05);
}

TEST_F(Contact, AnyNumberOfObjectsPushAtOnce) {
  Scene scene = withBall({"object.ball.model.position=0,9,0"});
  for (int i = 0; i < 9; ++i) {
    scene.objects.push_back(scene.objects[1]);
    scene.objects.back().name = std::to_string(i);
    scene.objects.back().overrides["model.position"] = ballAt(40.f * static_cast<float>(i));
  }
  Stage stage(scene);
  const Strands strands(stage);
  for (int i = 0; i < 9; ++i)
    EXPECT_EQ(pointsIn(strands, ballAt(40.f * static_cast<float>(i))), 0) << i;
}

TEST_F(Contact, AHugeWallOfTwoTrianglesHoldsFurBackWhicheverWayItFaces) {
  for (const float facing : {1.f, -1.f}) {
    Model wall;
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
      wall.vertices.push_back(
          {.position = {facing * corner.x, corner.y, 0}, .normal = {0, 0, facing}});
    }
    wall.triangles = {{0, 1, 2}, {0, 2, 3}};
    const Scene scene = withBall({"object.ball.model.size=200", placeBall({0, 0, 1.08f})});
    SceneAssets assets = loadAssets(scene);
    assets[1].model = std::make_shared<const Model>(finishModel(std::move(wall)));
    Stage stage(scene, assets);
    stage.advance(0.2);
    const Strands s(stage);
    EXPECT_NEAR(largestOf(s.points.size(), [&](std::size_t i) { return s.points[i].z; }), 1.08,
                0.1 * kBristle)
        << facing;
  }
}

}  // namespace
}  // namespace pelage
