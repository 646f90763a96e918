// What each brush does to the strands that the real shaders make.
#include "support/staging.h"

namespace pelage {
namespace {

// Strands in the middle of some dabs on top of a ball, against the same ones unpainted.
class PaintedTop : public GpuTest {
 protected:
  static constexpr StrandQuery kDrawn{.segments = 18};

  void paint(Dab dab, int times, const Keys& keys = {}) {
    Scene scene = coated(Keys{"fur.count=6001", "fur.length=0.1", "fur.collide=false"} + keys);
    Stage stage(scene);
    before.emplace(stage, kDrawn);
    dab.centre = {0, 1, 0};
    dab.radius = 0.8f;
    dab.falloff = 0.2f;
    scene.objects[0].paint.assign(times, dab);
    stage.update(scene);
    stage.settleEdits();
    after.emplace(stage, kDrawn);
    inside.clear();
    for (std::size_t i = 0; i < after->size(); ++i) {
      if (after->root(i).y > 0.85f) inside.push_back(i);
      ASSERT_TRUE(after->root(i).y > 0.6f || glm::distance(after->tip(i), before->tip(i)) < 1e-5f);
      const Bounds bounds = stage.bounds(0);
      ASSERT_EQ(glm::clamp(after->tip(i), bounds.min, bounds.max), after->tip(i));
    }
    ASSERT_GT(inside.size(), 300U);
  }

  using Measure = std::function<float(const Strands&, std::size_t)>;
  float mean(const Strands& strands, const Measure& measure) const {
    return meanOf(inside.size(), [&](std::size_t i) { return measure(strands, inside[i]); });
  }
  float ratio(const Measure& measure) const {
    return mean(*after, measure) / mean(*before, measure);
  }

  static float arc(const Strands& strands, std::size_t i) {
    float length = 0;
    for (int k = 0; k + 1 < strands.pointsPerStrand; ++k) length += glm::length(strands.link(i, k));
    return length;
  }
  static float rise(const Strands& strands, std::size_t i) {
    return glm::length(strands.tip(i)) - 1;
  }

  std::optional<Strands> before, after;
  std::vector<std::size_t> inside;
};

TEST_F(PaintedTop, LengthenMakesStrandsSixTimesAsLong) {
  paint({.brush = Brush::Lengthen, .length = kLongestPaint}, 8, bristles() + Keys{"fur.gravity=0"});
  EXPECT_NEAR(ratio(arc), std::pow(1.25, 8), 0.05);
}

TEST_F(PaintedTop, CutLeavesOneLengthWhateverTheVariation) {
  paint({.brush = Brush::Cut, .length = 0.4f}, 1,
        bristles() + Keys{"fur.gravity=0", "fur.guard=0.3", "fur.length_variation=0.4"});
  for (const std::size_t i : inside) ASSERT_NEAR(arc(*after, i), 0.04, 0.001);
}

TEST_F(PaintedTop, PuffStandsLimpFurUpAndItsInverseLaysItDown) {
  const Keys leaning{"fur.lean=50", "fur.comb=0,0,1", "fur.stiffness=0.45"};
  paint({.brush = Brush::Puff}, 4, leaning);
  EXPECT_LT(mean(*before, rise), 0.02f);
  EXPECT_GT(mean(*after, rise), 0.06f);
  paint({.brush = Brush::Puff, .invert = true}, 4, leaning + Keys{"fur.gravity=0"});
  EXPECT_LT(ratio(rise), 0.5f);
}

TEST_F(PaintedTop, ClumpGathersTipsEvenInACoatWithNoClumps) {
  const auto gap = [&](const Strands& strands, std::size_t i) {
    float nearest = 1;
    for (const std::size_t other : inside) {
      if (other != i)
        nearest = std::min(nearest, glm::distance(strands.tip(i), strands.tip(other)));
    }
    return nearest;
  };
  const Keys sparse = bristles() + Keys{"fur.length=0.3", "fur.gravity=0", "fur.clump_size=0.15",
                                        "fur.tuft_size=0.3"};
  paint({.brush = Brush::Clump}, 4, sparse);
  EXPECT_LT(ratio(gap), 0.6f);
  paint({.brush = Brush::Clump, .invert = true}, 4, sparse + Keys{"fur.clump=0.9"});
  EXPECT_GT(ratio(gap), 1.7f);
}

TEST_F(PaintedTop, CurlWindsStraightFurAndItsInverseStraightensCurls) {
  paint({.brush = Brush::Curl}, 4, bristles());
  EXPECT_GT(ratio(arc), 1.5f);
  paint({.brush = Brush::Curl, .invert = true}, 4,
        bristles() + Keys{"fur.curl=0.2", "fur.gravity=0"});
  EXPECT_NEAR(mean(*after, arc), 0.1, 0.002);
}

TEST_F(PaintedTop, ColourDyesFurOfEveryColouring) {
  const Colour dye = Colour::hex(0x2060c0);
  for (const std::string colouring : {"surface", "gradient", "melanin"}) {
    paint({.brush = Brush::Colour, .target = dye.srgb}, 1,
          {"fur.colouring=" + colouring, "fur.tip_lightness=0", "fur.strand_variation=0",
           "fur.clump_variation=0"});
    for (const std::size_t i : inside) {
      ASSERT_LT(glm::distance(after->colours[i * after->pointsPerStrand], dye.linear()), 0.005f)
          << colouring;
    }
  }
}

using PaintMemory = GpuTest;

TEST_F(PaintMemory, StylesAreHeldOnlyWhileThePaintNeedsThemAndSurviveAHigherCount) {
  Scene scene = coated({"fur.count=4096"});
  Stage stage(scene);
  const auto bytesWith = [&](Brush brush) {
    scene.objects[0].paint = {{.brush = brush, .centre = {0, 1, 0}, .radius = 1, .length = 0.3f}};
    stage.update(scene);
    return gpuUsage().bytes;
  };
  const std::size_t plain = bytesWith(Brush::Shorten);
  EXPECT_EQ(bytesWith(Brush::Cut), plain + 4096 * sizeof(RootStyle));
  EXPECT_EQ(bytesWith(Brush::Shorten), plain);
  bytesWith(Brush::Cut);
  changeWhilePaused(stage, {"fur.count=70001"});
  Stage reopened(stage.scene());
  EXPECT_LT(mostStirred(Strands(stage), Strands(reopened)), 2e-3f);
}

}  // namespace
}  // namespace pelage
