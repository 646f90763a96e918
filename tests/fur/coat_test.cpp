// Where strands grow and what shape they have.
#include <array>

#include "support/bodies.h"
#include "support/staging.h"

namespace pelage {
namespace {

using FurCoat = GpuTest;

Keys weightless() {
  return {"fur.gravity=0", "fur.wind=0", "fur.collide=false"};
}

// Barry and Goldman's pyramid for the span from p[1] to p[2], with centripetal knots.
glm::dvec3 barryGoldman(std::span<const glm::dvec3> points, double share) {
  std::array<double, 4> t{};
  for (int i = 1; i < 4; ++i) t[i] = t[i - 1] + std::sqrt(glm::distance(points[i], points[i - 1]));
  const double at = glm::mix(t[1], t[2], share);
  const auto between = [&](glm::dvec3 a, glm::dvec3 b, int from, int to) {
    return glm::mix(a, b, (at - t[from]) / (t[to] - t[from]));
  };
  const glm::dvec3 middle = between(points[1], points[2], 1, 2);
  return between(between(between(points[0], points[1], 0, 1), middle, 0, 2),
                 between(middle, between(points[2], points[3], 2, 3), 1, 3), 1, 2);
}

TEST_F(FurCoat, ATintedSurfaceTintsItsFur) {
  Stage stage(coated({"fur.colouring=surface", "surface.tint=#ff2020"}));
  const std::vector<glm::vec3> colours = stage.readStrands(0, {}).colours;
  ASSERT_FALSE(colours.empty());
  EXPECT_TRUE(std::ranges::all_of(colours, [](glm::vec3 c) { return c.r > 2 * c.g; }));
}

TEST_F(FurCoat, TheSplineIsCentripetalCatmullRom) {
  constexpr int kEach = 7;
  // Frizz makes the links unequal.
  for (const bool equal : {true, false}) {
    Stage stage(coated(bristles() + Keys{"fur.length=0.3", "fur.stiffness=0.3", "fur.bend=80",
                                         equal ? "fur.frizz=0" : "fur.frizz=0.3"}));
    const Strands knots(stage, {.simulated = equal, .segments = 3});
    const Strands drawn(stage, {.segments = 3 * kEach});
    const float mostUnequal = largestOf(knots.size(), [&](std::size_t i) {
      return glm::length(knots.link(i, 2)) / glm::length(knots.link(i, 0));
    });
    EXPECT_EQ(mostUnequal > 3, !equal) << mostUnequal;
    const auto error = [&](std::size_t i) {
      std::array<glm::dvec3, 6> p{};
      for (int k = 0; k < 4; ++k) p[k + 1] = knots.at(i, k);
      p[0] = 2.0 * p[1] - p[2];
      p[5] = 2.0 * p[4] - p[3];
      return largestOf(std::size_t{3} * kEach, [&](std::size_t k) {
        const glm::vec3 expected = barryGoldman(std::span(p).subspan(k / kEach, 4),
                                                static_cast<double>(k % kEach) / kEach);
        return glm::distance(drawn.at(i, static_cast<int>(k)), expected);
      });
    };
    EXPECT_LT(largestOf(drawn.size(), error), 1e-5);
  }
}

TEST_F(FurCoat, StrandsHaveTheLengthWidthAndTaperThatWereSet) {
  Stage stage(coated(bristles() + weightless() +
                     Keys{"fur.length=0.2", "fur.width=0.004", "fur.tip=0.25"}));
  const Strands s(stage, {.segments = 2});
  for (std::size_t i = 0; i < s.size(); ++i) {
    ASSERT_LT(glm::distance(s.reach(i), 0.2f * s.root(i)), 1e-3);
    ASSERT_NEAR(s.points[3 * i].w, 0.004, 1e-7);
    ASSERT_NEAR(s.points[3 * i + 2].w, 0.001, 1e-7);
  }
}

TEST_F(FurCoat, RaisingTheCountKeepsTheStrandsThatWereThere) {
  Stage stage(coated({"wind.strength=8"}));
  stage.advance(0.21);
  const Strands few(stage, {});
  for (const std::uint32_t count : {1002U, 2049U, kPageSlots + 77}) {
    change(stage, {"fur.count=" + std::to_string(count)});
    const Strands many(stage, {});
    ASSERT_EQ(many.size(), count);
    EXPECT_TRUE(std::equal(few.points.begin(), few.points.end(), many.points.begin())) << count;
    EXPECT_TRUE(std::equal(few.colours.begin(), few.colours.end(), many.colours.begin())) << count;
  }
}

TEST_F(FurCoat, EveryStrandIsSimulatedWhateverTheCount) {
  for (const std::uint32_t count : {1U, 63U, 2047U, 6145U, (1U << 20U) + 2051}) {
    Stage stage(coated(bristles() + weightless() + Keys{"fur.count=" + std::to_string(count)}));
    const StrandQuery last{.first = count - std::min(count, 7000U), .simulated = true};
    const Strands upright(stage, last);
    ASSERT_EQ(upright.ids.back(), count - 1);
    ASSERT_EQ(upright.size(), count - last.first);
    change(stage, {"fur.gravity=50"});
    stage.advance(Stage::kStep);
    const Strands fallen(stage, last);
    for (std::size_t i = 0; i < upright.size(); ++i) {
      ASSERT_LT(glm::distance(upright.reach(i), 0.06f * upright.root(i)), 5e-4) << upright.ids[i];
      const float level = 1 - std::pow(upright.root(i).y, 2.f);
      ASSERT_GT(upright.reach(i).y - fallen.reach(i).y, 0.01 * level - 1e-4) << upright.ids[i];
    }
  }
}

TEST_F(FurCoat, TheCombTurnsWithATwistedLimb) {
  Stage stage =
      staged(Limb::model(),
             coated(weightless() + Keys{"model.clip=twist", "fur.curl=0.1", "fur.comb=1,0,0"}));
  const Strands before(stage, {});
  stage.seek(0.9);
  const Strands after(stage, {});
  const glm::mat3 turn = glm::rotate(glm::mat4(1), glm::radians(81.f), {0, 1, 0});
  EXPECT_LT(largestOf(before.size(),
                      [&](std::size_t i) {
                        if (before.root(i).y < 0.3f) return 0.f;
                        return glm::distance(after.tip(i), turn * before.tip(i));
                      }),
            1e-3);
  EXPECT_GT(meanOf(before.size(), [&](std::size_t i) { return before.reach(i).x; }), 0.01);
}

TEST_F(FurCoat, RootsFollowMorphTargets) {
  Stage stage = staged(Limb::model(), coated(weightless() + Keys{"model.clip=swell"}));
  const Strands before(stage);
  stage.advance(0.5);
  const Strands after(stage);
  EXPECT_LT(largestOf(before.size(),
                      [&](std::size_t i) {
                        return glm::distance(after.root(i),
                                             before.root(i) * glm::vec3(1.5, 1, 1.5));
                      }),
            1e-5);
}

TEST_F(FurCoat, AMirroredObjectHasTheMirroredCoat) {
  const Keys keys{"fur.comb=1,-0.5,0.3", "fur.length=0.15", "fur.stiffness=0.25"};
  Stage plain(coated(keys));
  Stage mirrored(coated(keys + Keys{"model.scale=-1,1,1"}));
  const Strands a(plain, {});
  const Strands b(mirrored, {});
  EXPECT_LT(meanOf(a.size(),
                   [&](std::size_t i) {
                     return glm::distance(a.tip(i), b.tip(i) * glm::vec3(-1, 1, 1));
                   }),
            0.002);
  EXPECT_LT(largestOf(b.size(), [&](std::size_t i) { return 1 / glm::length(b.tip(i)); }), 1);
}

TEST_F(FurCoat, AMirroredNodeGrowsFurOutward) {
  Model model = cube();
  model.nodes[0].scale = {-1, 1, 1};
  Stage stage = staged(finishModel(std::move(model)), coated({"fur.stiffness=0.2"}));
  const Strands s(stage, {});
  const auto inwardness = [&](std::size_t i) {
    const glm::vec3 tip = glm::abs(s.tip(i));
    return 1 / std::max({tip.x, tip.y, tip.z});
  };
  EXPECT_LT(largestOf(s.size(), inwardness), 1);
}

TEST_F(FurCoat, AFlatShadedCubesCoatDoesNotPartAtItsEdges) {
  Stage stage =
      staged(cube(), coated(bristles() + weightless() + Keys{"fur.count=6000", "fur.length=0.5"}));
  const Strands s(stage);
  // Strands along the faces' own normals would leave the four sectors round the edges bare.
  // A sector through the middle of a face holds about half the skin of one through an edge.
  std::array<int, 24> sectors{};
  for (std::size_t i = 0; i < s.size(); ++i) {
    const glm::vec3 tip = s.tip(i);
    const float turns = std::atan2(tip.x, tip.z) / glm::two_pi<float>() + 1 + 0.5f / 24;
    if (std::abs(tip.y) < 0.9f) ++sectors[static_cast<std::size_t>(turns * 24) % 24];
  }
  EXPECT_GT(std::ranges::min(sectors), 0.35 * std::ranges::max(sectors));
}

}  // namespace
}  // namespace pelage
