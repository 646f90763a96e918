#include "render/lens.h"
#include "core/image.h"
#include "output/output_test.h"
#include "support/staging.h"

namespace pelage {
namespace {

class DepthOfField : public OutputTest {
 protected:
  static constexpr glm::ivec2 kView{96, 96};
  static constexpr float kFov = 20;
  static constexpr float kAway = 25;  // m to the ball, which is 11 pixels in radius

  static Scene farBall(const Keys& keys) {
    return coated(Keys{"fur.count=0", "render.transparent=true", "sun.shadows=false",
                       "ground.kind=none", "camera.position=0,0,25", "camera.target=0,0,0",
                       "camera.fov=20"} +
                  keys);
  }

  // The circle of confusion's radius in pixels, by the thin-lens formula.
  static float circle(float fstop, float focus) {
    const float focal = 0.012f / std::tan(glm::radians(0.5f * kFov));
    const float onSensor = focal / fstop * focal * std::abs(kAway - focus) / (kAway * focus);
    return 0.5f * onSensor / 0.024f * kView.y;
  }

  // The mean square of the distance of what is covered from the middle of the picture.
  static float spread(const Image& image) {
    glm::dvec2 sum(0);
    for (int y = 0; y < kView.y; ++y) {
      for (int x = 0; x < kView.x; ++x) {
        const glm::dvec2 offset = glm::dvec2(x, y) + 0.5 - 0.5 * glm::dvec2(kView);
        sum += glm::dvec2(glm::dot(offset, offset), 1) * (1.0 * image.pixels[y * kView.x + x].a);
      }
    }
    return static_cast<float>(sum.x / sum.y);
  }

  // Blurring by a disc adds half the square of its radius to the spread.
  static float blurBetween(const Image& sharp, const Image& blurred) {
    return std::sqrt(2 * std::abs(spread(blurred) - spread(sharp)));
  }

  static Image live(const Keys& keys) { return Stage(farBall(keys)).draw(kView).read(); }
  Image exact(const Keys& keys) {
    return loadImage(render(farBall(keys), {.path = "lens.png", .size = kView}));
  }
};

TEST_F(DepthOfField, BothPathsBlurByTheThinLensFormula) {
  const Image sharp = live({});
  for (const auto& [fstop, focus] : {std::pair{0.2f, 5.f}, {0.3f, 8.f}, {0.05f, 100.f}}) {
    const Keys keys{fmt::format("camera.fstop={}", fstop), fmt::format("camera.focus={}", focus)};
    const float radius = circle(fstop, focus);
    ASSERT_GT(radius, 2);
    EXPECT_NEAR(blurBetween(sharp, exact(keys)), radius, 0.05 * radius) << focus;
    EXPECT_NEAR(blurBetween(sharp, live(keys)), radius, 0.15 * radius) << focus;
  }
}

TEST_F(DepthOfField, ThePlaneOfTheTargetStaysSharp) {
  const Image sharp = live({});
  EXPECT_LT(blurBetween(sharp, exact({"camera.fstop=0.06"})), 1.2);
  EXPECT_LT(blurBetween(sharp, live({"camera.fstop=0.06"})), 1.2);
}

TEST_F(DepthOfField, LiveBlurKnowsHowFarTheFurIs) {
  const Keys fur = bristles() + Keys{"fur.count=3000", "fur.length=0.5", "fur.width=0.03",
                                     "surface.visible=false", "render.strands=compute"};
  const Image sharp = live(fur);
  // The backdrop's circle is 6 pixels here, and the fur would share it if it had no depth.
  EXPECT_LT(blurBetween(sharp, live(fur + Keys{"camera.fstop=0.06"})), 2.5);
  const float radius = circle(0.2f, 5);
  EXPECT_NEAR(blurBetween(sharp, live(fur + Keys{"camera.fstop=0.2", "camera.focus=5"})), radius,
              0.15 * radius);
}

TEST_F(DepthOfField, LiveBlurKnowsHowFarTheFloorIs) {
  const Keys onShadow{"render.transparent=false", "ground.kind=floor",
                      "sun.shadows=true",         "sun.azimuth=0",
                      "sun.elevation=20",         "camera.position=-2.7,3,0",
                      "camera.target=-2.7,0,0"};
  const Image sharp = live(onShadow);
  EXPECT_EQ(differingPixels(sharp, live(onShadow + Keys{"camera.fstop=0.3"}), 1), 0);
  EXPECT_GT(
      differingPixels(sharp, live(onShadow + Keys{"camera.fstop=0.3", "camera.focus=1.5"}), 1),
      100);
}

TEST_F(DepthOfField, NoGrassIsCulledFromTheRimOfTheLens) {
  const auto fromRim = [](const char* cull) {
    Stage stage(farBall({cull, "render.transparent=false", "ground.kind=meadow",
                         "grass.count=20000", "camera.position=0,0.8,8", "camera.target=0,0,4",
                         "camera.fstop=0.1", "camera.focus=2"}));
    stage.expose(kView, {0, 0}, {1, 0});
    return stage.develop().read();
  };
  EXPECT_EQ(differingPixels(fromRim("render.cull=true"), fromRim("render.cull=false"), 2), 0);
}

TEST_F(DepthOfField, APieceOfAFocusPullIsTheSameAsInTheWhole) {
  Scene scene = farBall({"camera.fstop=0.2", "record.shutter=0.5", "model.spin=90"});
  scene.keyframes["camera.focus"] = {{0, 4.f}, {0.1f, 8.f}};
  RenderRequest request{.path = "whole%d.png", .size = {48, 48}, .duration = 0.1};
  render(scene, request);
  request.path = "piece%d.png";
  request.frames = FrameRange{2, 3};
  render(scene, request);
  const Image last = loadImage(folder.path("whole2.png"));
  EXPECT_EQ(differingPixels(last, loadImage(folder.path("piece2.png"))), 0);
  EXPECT_GT(differingPixels(last, loadImage(folder.path("whole0.png")), 8), 20);
}

TEST_F(DepthOfField, EachSideOfAComparisonHasItsLens) {
  const Keys lens{"camera.fstop=0.3", "camera.focus=8"};
  const auto sideB = [&](const Keys& keys) {
    const Keys wipe{"record.layout=wipe", "record.wipe=0", "record.labels=false"};
    return loadImage(
        render(farBall(wipe + keys), {.path = "b.png", .size = kView, .compare = true}));
  };
  const float wanted = spread(exact(lens));
  EXPECT_NEAR(spread(sideB(lens + Keys{"record.b=sun.intensity=1"})), wanted, 0.2);
  EXPECT_NEAR(spread(sideB({"camera.focus=8", "record.b=camera.fstop=0.3"})), wanted, 0.2);
}

TEST(LensPoints, EachQuarterOfTheShutterSeesTheWholeLens) {
  for (const int count : {64, 100, 208, 1024}) {
    const std::vector<glm::vec2> points = lensPoints(count);
    const int quarter = count / 4;
    for (int first = 0; first < count; first += quarter) {
      glm::vec3 mean(0);
      for (int i = first; i < first + quarter; ++i) {
        const glm::vec2 point = points[i];
        mean += glm::vec3(point, glm::dot(point, point)) / static_cast<float>(quarter);
      }
      EXPECT_LT(glm::length(glm::vec2(mean)), 0.2) << count;
      EXPECT_NEAR(mean.z, 0.5, 0.1) << count;
    }
  }
}

}  // namespace
}  // namespace pelage
