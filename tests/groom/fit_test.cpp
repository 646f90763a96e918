#include <fmt/format.h>

#include "groom/coats.h"
#include "model/analysis/analysis.h"
#include "support/tga.h"

namespace pelage {
namespace {

// OBJ lines for a box of twelve triangles, with no UVs.
std::string boxObj(glm::vec3 low, glm::vec3 high) {
  std::string text;
  for (int i = 0; i < 8; ++i) {
    const glm::vec3 corner = Bounds{low, high}.corner(i);
    text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
  }
  return text +
         "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 "
         "-3\n";
}

// A trunk, and a thin arm that runs from inside it along +X.
std::string bodyObj(float scale = 1) {
  return boxObj(glm::vec3(-scale), glm::vec3(scale)) +
         boxObj(glm::vec3(0, -0.1f, -0.1f) * scale, glm::vec3(4, 0.1f, 0.1f) * scale);
}

// The mean share of fur.length within `radius` of `place`.
double lengthNear(const std::vector<Strand>& strands, glm::vec3 place, float radius) {
  double sum = 0;
  double count = 0;
  for (const Strand& strand : strands) {
    if (glm::distance(strand.position, place) > radius) continue;
    sum += strand.root.length;
    ++count;
  }
  return sum / count / kUnitRootLength;
}

constexpr std::uint32_t kFitStrands = 60'000;

TEST(Fit, LeavesASphereAndASheetExactlyAsTheyWere) {
  for (const auto& model : {sharedModel("builtin:icosphere"), sharedObj(kSquareObj)}) {
    Groom fitted(model, {}, UpAxis::Y);
    Groom plain(model, {.fit = 0}, UpAxis::Y);
    fitted.reserve(1);
    plain.reserve(1);
    EXPECT_TRUE(sameRoots(allRoots(fitted), allRoots(plain)));
  }
}

TEST(Fit, ALimbIsShortAndCombedToItsEndAtAnyScale) {
  for (const float scale : {0.001f, 1.f, 1000.f}) {
    const std::vector<Strand> strands = strandsOf(sharedObj(bodyObj(scale)), {}, kFitStrands);
    EXPECT_GT(lengthNear(strands, {0, scale, 0}, 0.5f * scale), 0.97);
    EXPECT_LT(lengthNear(strands, {3 * scale, 0, 0}, 0.5f * scale), 0.5);
    for (const Strand& strand : strands) {
      ASSERT_TRUE(std::abs(strand.position.x / scale - 2.7f) > 0.5f || strand.comb.x > 0.8f);
    }
  }
}

TEST(Fit, ATailIsBushyAndAFootIsSleekUnlessNothingIsGuessed) {
  Model model = *sharedObj(bodyObj() + boxObj({-0.1f, -4, -0.1f}, {0.1f, 0, 0.1f}));
  model.nodes.push_back({.name = "Tail_01"});
  model.joints.push_back({.node = static_cast<std::uint32_t>(model.nodes.size() - 1)});
  for (std::size_t v = 0; v < model.vertices.size(); ++v) {
    if (model.vertices[v].position.x < 3) continue;
    model.influences[model.influenceStart[v]].joint = model.joints.size() - 1;
  }
  for (const bool guess : {true, false}) {
    const auto read = std::make_shared<const Model>(readBody(model, {.guess = guess}));
    const std::vector<Strand> strands = strandsOf(read, {}, kFitStrands);
    const double shin = lengthNear(strands, {0, -2.2f, 0}, 0.2f);
    EXPECT_EQ(lengthNear(strands, {3.8f, 0, 0}, 0.2f) > 0.9, guess);
    EXPECT_EQ(lengthNear(strands, {0, -3.8f, 0}, 0.2f) < 0.5 * shin, guess);
  }
}

TEST(Fit, ScalesWithItsSettingAndStepsAsideForAMap) {
  const auto body = sharedObj(bodyObj());
  const auto onArm = [&](const GroomSettings& settings) {
    return lengthNear(strandsOf(body, settings, kFitStrands), {3, 0, 0}, 0.5f);
  };
  EXPECT_EQ(onArm({.fit = 0}), 1);
  EXPECT_NEAR(onArm({.fit = 0.5f}), (1 + onArm({})) / 2, 0.01);
  EXPECT_EQ(onArm({.mask = {"vertex"}}), 1);
  EXPECT_EQ(onArm({.lengthMap = {"vertex"}}), 1);
}

TEST(Fit, FadesBesideAnEyeWhetherItIsNamedOrNot) {
  const std::string eye = boxObj({-0.05f, -0.05f, 0.92f}, {0.05f, 0.05f, 1.02f});
  for (const char* name : {"o Eye\n", "o Thing\n"}) {
    const std::vector<Strand> strands =
        strandsOf(sharedObj(bodyObj() + name + eye), {}, kFitStrands);
    EXPECT_LT(lengthNear(strands, {0, 0, 1}, 0.12f), 0.1) << name;
    EXPECT_GT(lengthNear(strands, {0, 0, -1}, 0.12f), 0.97) << name;
  }
}

TEST(Fit, FadesBesideAPaintedEyeButNotOverALeopard) {
  const auto square = sharedObj(kSquareObj);
  const auto atCentre = [&](int period) {
    const auto shade = [&](int x, int y) {
      return (x + 2) % period < 4 && (y + 2) % period < 4 && x > 8 && y > 8 && x < 120 && y < 120
                 ? 0
                 : 200;
    };
    const auto image =
        std::make_shared<const Image>(decodeImage(greyImage({128, 128}, shade), "skin.tga"));
    Groom groom(square, {}, UpAxis::Y, image);
    const std::vector<Strand> strands = strandsOf(*square, groom, kFitStrands);
    EXPECT_TRUE(std::ranges::any_of(strands, [](const Strand& s) { return s.root.red == 0; }));
    return lengthNear(strands, {0.5f, 0.5f, 0}, 0.025f);
  };
  EXPECT_LT(atCentre(64), 0.15);
  EXPECT_EQ(atCentre(16), 1);
}

}  // namespace
}  // namespace pelage
