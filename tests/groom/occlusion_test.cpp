#include "groom/coats.h"
#include "support/figure.h"

namespace pelage {
namespace {

// Of the strands on the first part, the share whose roots are `where`.
template <class Where>
double shareOnFirstPart(const std::shared_ptr<const Model>& model, const GroomSettings& settings,
                        const Where& where) {
  double all = 0;
  double there = 0;
  for (const Strand& strand : strandsOf(model, settings, 20'000)) {
    if (strand.root.triangle >= model->parts[0].triangleCount) continue;
    ++all;
    there += where(strand.position) ? 1 : 0;
  }
  return there / all;
}

// A ball of radius 1, with a band round its middle from 45 degrees below to 45 above.
Figure dressed(float shirtRadius, const Material& cloth = {}) {
  return Figure()
      .add("Body", Shape::ball({0, 0, 0}, 1))
      .add("Shirt", Shape::ball({0, 0, 0}, glm::vec3(shirtRadius), 0.25f, 0.75f), cloth);
}

bool underShirt(glm::vec3 p) {
  return std::abs(p.y) < 0.66f;
}

TEST(Occlusion, SkinUnderClothesGrowsNothing) {
  for (const float radius : {1.003f, 1.03f}) {
    const auto model = dressed(radius).shared();
    EXPECT_EQ(shareOnFirstPart(model, {.bald = "Shirt"}, underShirt), 0) << radius;
    EXPECT_NEAR(Groom(model, {.bald = "Shirt"}, UpAxis::Y).occludedShare(), 0.707, 0.02);
    EXPECT_GT(shareOnFirstPart(model, {.bald = "Shirt", .covered = true}, underShirt), 0.6);
  }
  EXPECT_GT(
      shareOnFirstPart(dressed(1.03f).shared({.guess = false}), {.bald = "Shirt"}, underShirt),
      0.6);
}

TEST(Occlusion, AnIrisUnderAClearCorneaGrowsNothingWhateverItsName) {
  const auto model = Figure()
                         .add("Head", Shape::ball({0, 0, 0}, 1))
                         .add("Sphere.001", Shape::ball({0, 0, 1}, 0.2f))
                         .add("Sphere.002", Shape::ball({0, 0, 1}, 0.22f), {.transmission = 1})
                         .shared();
  const std::vector<Strand> strands = strandsOf(model, {}, 20'000);
  ASSERT_FALSE(strands.empty());
  for (const Strand& strand : strands)
    ASSERT_LT(strand.root.triangle, model->parts[0].triangleCount);
}

TEST(Occlusion, ClothesMayBeLooseThickOrFlat) {
  const auto middle = [](glm::vec3 p) { return std::abs(p.y) < 0.5f; };
  EXPECT_EQ(shareOnFirstPart(dressed(1.2f).shared(), {.bald = "Shirt"}, middle), 0);
  const Shape rug = Shape::sheet({0, 1.02f, 0}, {0, 0, 0.5f}, {0.5f, 0, 0});
  for (const Shape& saddle :
       {rug, rug.reversed(), Shape::box({-0.5f, 1.02f, -0.5f}, {0.5f, 1.3f, 0.5f}),
        Shape::box({-0.5f, 0.9f, -0.5f}, {0.5f, 1.6f, 0.5f})}) {
    const auto model = Figure()
                           .add("Body", Shape::box(glm::vec3(-1), glm::vec3(1)))
                           .add("Saddle", saddle)
                           .shared();
    const auto within = [&](float half) {
      return shareOnFirstPart(model, {.bald = "Saddle"}, [&](glm::vec3 p) {
        return p.y > 0.99f && std::max(std::abs(p.x), std::abs(p.z)) < half;
      });
    };
    EXPECT_EQ(within(0.47f), 0);
    EXPECT_GT(within(0.56f), 0.005);  // the coat reaches its edge
  }
}

TEST(Occlusion, FurGrowsThroughHolesAndBesideDistantParts) {
  const Material lace{.baseColour = {1, 1, 1, 0}, .alphaCutoff = 0.5f};
  EXPECT_EQ(Groom(dressed(1.03f, lace).shared(), {.bald = "Shirt"}, UpAxis::Y).occludedShare(), 0);
  const auto horned = Figure().add("Body", animal()).add("Horn", Shape::ball({0, 1.2f, 0}, 0.05f));
  EXPECT_EQ(Groom(horned.shared(), {}, UpAxis::Y).occludedShare(), 0);
}

TEST(Occlusion, SkinInsideAnotherPartGrowsNothing) {
  const Shape leg = Shape::box({-0.2f, -2, -0.2f}, {0.2f, 0, 0.2f});
  const auto deep = [](glm::vec3 p) { return glm::length(p) < 0.9f; };
  for (const Shape& trunk :
       {Shape::ball({0, 0, 0}, 1), Shape::ball({0, 0, 0}, glm::vec3(1), 0, 0.95f)}) {
    const auto model = Figure().add("Leg", leg).add("Trunk", trunk).shared();
    EXPECT_LT(shareOnFirstPart(model, {}, deep), 0.1);
    EXPECT_EQ(shareOnFirstPart(model, {}, [](glm::vec3 p) { return std::abs(p.y + 0.5f) < 0.4f; }),
              0);
    EXPECT_GT(shareOnFirstPart(model, {.covered = true}, deep), 0.4);
  }
}

TEST(Occlusion, SkinThatAClipUncoversKeepsItsFur) {
  const Figure turtle = Figure()
                            .add("Head", Shape::ball({0, 0, 0}, 0.3f))
                            .move({0, 1}, {0, 0, 0, 0, 0, 1.5f})
                            .add("Shell", Shape::ball({0, 0, 0}, 1));
  EXPECT_EQ(Groom(turtle.shared(), {}, UpAxis::Y).occludedShare(), 0);
  const Figure undressing = dressed(1.03f).scale({0, 1, 1.1f, 2}, {1, 1, 0, 0});
  EXPECT_EQ(Groom(undressing.shared(), {.bald = "Shirt"}, UpAxis::Y).occludedShare(), 0);

  Figure walking = dressed(1.03f).move({0, 1}, {0, 0, 0, 0, 0, 9});
  walking.model.clips[0].channels.push_back(walking.model.clips[0].channels[0]);
  walking.model.clips[0].channels[1].node = 0;
  EXPECT_EQ(shareOnFirstPart(walking.shared(), {.bald = "Shirt"}, underShirt), 0);
}

TEST(Occlusion, AScalpUnderTheSkinGrowsFurWhenItIsNamed) {
  const auto model = Figure()
                         .add("Scalp", Shape::ball({0, 0, 0}, glm::vec3(0.98f), 0.7f, 1))
                         .add("Head", Shape::ball({0, 0, 0}, 1))
                         .shared();
  EXPECT_GT(Groom(model, {.parts = "Scalp"}, UpAxis::Y).area(), 2);
}

TEST(Occlusion, LeavesTheRootsOfAPlainBodyAsTheyWere) {
  const Figure figure = Figure().add("A", animal()).add("B", Shape::ball({0, 1.5f, 0}, 0.4f));
  Groom guessed(figure.shared(), {.fit = 0}, UpAxis::Y);
  Groom plain(figure.shared({.guess = false}), {.fit = 0}, UpAxis::Y);
  guessed.reserve(1);
  plain.reserve(1);
  EXPECT_TRUE(sameRoots(allRoots(guessed), allRoots(plain)));
}

TEST(Occlusion, APartThatOnlyAClipShowsHasRoots) {
  Figure figure = Figure().add("Tail", Shape::ball({0, 0.5f, -1.5f}, 0.4f)).scale({0, 1}, {0, 1});
  figure.add("Body", animal()).model.nodes[0].scale = glm::vec3(0);
  EXPECT_EQ(shareOnFirstPart(figure.shared(), {}, [](glm::vec3 p) { return p.z < -1; }), 1);
}

}  // namespace
}  // namespace pelage
