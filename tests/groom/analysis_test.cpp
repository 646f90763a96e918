#include <rapidcheck.h>

#include "groom/body_notes.h"
#include "groom/coats.h"
#include "support/figure.h"

namespace pelage {
namespace {

using Names = std::vector<std::string>;

Names shownIn(const Model& model) {
  Names names;
  for (const Part& part : model.parts) names.push_back(part.name);
  return names;
}

float sizeOf(const Model& model) {
  return measureExtent(model, {})->start.longestSide();
}

Figure sheep() {
  return Figure().add("Sheep", animal());
}

Shape ground(float half, float height = 0) {
  return Shape::sheet({0, height, 0}, {0, 0, half}, {half, 0, 0});
}

bool furredAsAlone(const std::shared_ptr<const Model>& model) {
  Groom with(model, {}, UpAxis::Y);
  Groom alone(sheep().shared(), {}, UpAxis::Y);
  with.reserve(1);
  alone.reserve(1);
  return sameRoots(allRoots(with), allRoots(alone));
}

TEST(Analysis, CollisionHullsStartHidden) {
  const Shape hull = Shape::box({-1, 0, -2}, {1, 2, 2});
  for (const char* name :
       {"UCX_Sheep_00", "UBX_a", "usp_a", "UCP_a.001", "Sheep-colonly", "Sheep-convcolonly.001"}) {
    const auto model = sheep().add(name, hull).shared();
    EXPECT_EQ(shownIn(*model), Names{"Sheep"}) << name;
    EXPECT_FLOAT_EQ(posedBounds(*model, restPose(*model)).longestSide(), 2);
    EXPECT_FLOAT_EQ(looseBounds(*model, restPose(*model)).longestSide(), 2);
  }
  EXPECT_TRUE(furredAsAlone(sheep().add("UCX_Sheep", hull).shared()));
  EXPECT_EQ(sheep().add("Cusp_a-col", hull).read().parts.size(), 2U);
  EXPECT_EQ(shownIn(Figure().add("UCX_Alone", hull).read()), Names{"UCX_Alone"});

  Figure nested = sheep().add("UBX_Sheep", hull).add("Object_7", hull);
  nested.model.nodes[2].parent = 1;
  EXPECT_EQ(shownIn(nested.read()), Names{"Sheep"});
}

TEST(Analysis, OnlyTheFinestLevelOfDetailIsUsed) {
  Figure figure;
  for (const char* name : {"Sheep_LOD10", "Sheep_LOD2", "Sheep_lod3.001", "Hat", "Hat_LOD1",
                           "Bell_LOD1", "Melody1", "Melody2"}) {
    figure.add(name, animal());
  }
  EXPECT_EQ(shownIn(figure.read()),
            (Names{"Sheep_LOD2", "Hat", "Bell_LOD1", "Melody1", "Melody2"}));
  EXPECT_EQ(shownIn(figure.read({.hide = "Sheep_LOD2"}))[0], "Sheep_lod3.001");
}

TEST(Analysis, AnyPartCanBeHiddenOrShown) {
  const Figure figure = sheep()
                            .add("a,b", Shape::ball({0, 1, 0}, 0.3f), {.name = "Felt"})
                            .add("", Shape::ball({0, 1, 0.5f}, 0.3f))
                            .add("UCX_Sheep", Shape::box({-1, 0, -2}, {1, 2, 2}));
  EXPECT_EQ(shownIn(figure.read({.hide = "a,b, part 3"})), Names{"Sheep"});
  EXPECT_EQ(shownIn(figure.read({.hide = "felt"})), (Names{"Sheep", "part 3"}));
  EXPECT_EQ(figure.read({.hide = "felt", .show = "a,b"}).parts.size(), 3U);
  EXPECT_EQ(figure.read({.guess = false, .hide = "felt"}).parts.size(), 3U);

  const auto all = figure.shared({.show = "UCX_Sheep"});
  EXPECT_EQ(Groom(all, {}, UpAxis::Y).furredParts(), (std::vector{true, true, true, false}));
  EXPECT_FLOAT_EQ(sizeOf(*all), 2);
  EXPECT_FLOAT_EQ(sizeOf(figure.read({.guess = false})), 4);

  EXPECT_NO_THROW(Groom(figure.shared(), {.bald = "UCX_Sheep"}, UpAxis::Y));
  EXPECT_TRUE(mentions(errorFrom([&] { Groom(figure.shared(), {.parts = "UCX_Sheep"}, {}); }),
                       {"hidden", "model.show"}));
  EXPECT_TRUE(
      mentions(errorFrom([&] { figure.read({.hide = "Tail"}); }), {"model.hide", "Tail", "Sheep"}));
  EXPECT_TRUE(mentions(errorFrom([&] { sheep().read({.hide = "Sheep"}); }), {"whole body"}));
}

TEST(Analysis, AFarSpeckDoesNotSetTheSize) {
  Shape spiked = animal();
  spiked.points.emplace_back(0, 0, 900);
  spiked.quads.emplace_back(100, 101, spiked.points.size() - 1, 100);
  for (const Shape& shape : {animal() + Shape::ball({8, 0, 0}, 0.05f),
                             animal() + Shape::box({5000, 0, 0}, {5001, 0.1f, 0.1f}),
                             animal() + Shape::ball({0, -1e6f, 0}, 0), spiked}) {
    const auto model = Figure().add("Sheep", shape).shared();
    EXPECT_FLOAT_EQ(posedBounds(*model, restPose(*model)).longestSide(), 2);
    EXPECT_EQ(model->analysis->parts.back().names.part, "Sheep (stray)");
    for (const Vertex& vertex : model->vertices) {
      const glm::vec3 outward = (vertex.position - glm::vec3(0, 0.5f, 0)) / glm::vec3(1, 1, 4);
      ASSERT_GT(glm::dot(vertex.smoothNormal, glm::normalize(outward)), 0.98f);
    }
  }
}

TEST(Analysis, WhatIsNearOrLargeIsNoStray) {
  EXPECT_FLOAT_EQ(sizeOf(sheep().add("Halo", Shape::ball({0, 2, 0}, 0.1f)).read()), 2.1f);
  EXPECT_FLOAT_EQ(sizeOf(sheep().add("Lamb", Shape::ball({0, 0.5f, 9}, 0.5f)).read()), 10.5f);
  const Model withBall = sheep().add("Ball", Shape::ball({0, 0, 4}, 0.03f)).read();
  EXPECT_EQ(withBall.parts.size(), 2U);
  EXPECT_FLOAT_EQ(sizeOf(withBall), 2);
  const Model fetched = sheep()
                            .add("Ball", Shape::ball({0, 1, 0}, 0.05f))
                            .move({0, 1, 2}, {0, 0, 90, 0, 0, 0, 0, 0, 0})
                            .read();
  EXPECT_EQ(fetched.parts.size(), 2U);
  EXPECT_FLOAT_EQ(sizeOf(fetched), 2);
}

TEST(Analysis, AnAnimalOnAFloorIsSizedAndFurredAsItIsAlone) {
  const Shape wall = Shape::sheet({0, 5, -6}, {9, 0, 0}, {0, 5, 0});
  const Shape tiles = Shape::sheet({-2.1f, 0, 0}, {0, 0, 2}, {2, 0, 0}) +
                      Shape::sheet({2.1f, 0, 0}, {0, 0, 2}, {2, 0, 0});
  for (const Shape& floor : {ground(15), ground(1.5f, 0.05f).reversed(), ground(5) + wall, tiles,
                             ground(5) + Shape::box({-5, 0.01f, -4.9f}, {5, 6, -4.7f}),
                             Shape::box({-4, -0.3f, -4}, {4, 0, 4})}) {
    const Figure figure = sheep().add("Thing", floor);
    EXPECT_EQ(shownIn(figure.read()), Names{"Sheep"});
    const auto shown = figure.shared({.show = "Thing"});
    EXPECT_FLOAT_EQ(sizeOf(*shown), 2);
    EXPECT_TRUE(furredAsAlone(shown));
  }
  Figure onItsSide = sheep().add("Thing", Shape::sheet({0, 0, -1}, {9, 0, 0}, {0, 9, 0}));
  EXPECT_EQ(onItsSide.read({.up = UpAxis::Z}).parts.size(), 1U);
  EXPECT_EQ(onItsSide.read().parts.size(), 2U);
}

TEST(Analysis, AFloorThatTouchesTheAnimalAtAVertexIsStillAFloor) {
  const Figure alone = sheep();
  const glm::vec3 foot = std::ranges::min(alone.model.vertices, {}, [](const Vertex& vertex) {
                           return vertex.position.y;
                         }).position;
  Shape floor;
  for (const glm::vec3 middle : {glm::vec3(-4, 0, -4), {4, 0, -4}, {-4, 0, 4}, {4, 0, 4}})
    floor = floor + Shape::sheet(foot + middle, {0, 0, 4}, {4, 0, 0});
  EXPECT_EQ(shownIn(sheep().add("Thing", floor).read()), Names{"Sheep"});
}

TEST(Analysis, WingsAndBroadBodiesAreNoFloor) {
  EXPECT_EQ(sheep().add("Wings", ground(3, 0.45f)).read().parts.size(), 2U);
  EXPECT_EQ(sheep().add("Mat", ground(0.7f)).read().parts.size(), 2U);
  const Shape eye = Shape::ball({0, 0.1f, 0}, 0.1f);
  EXPECT_EQ(Figure()
                .add("Frog", Shape::box({-1, -0.6f, -1}, {1, 0, 1}))
                .add("Bump", eye)
                .read()
                .parts.size(),
            2U);
  EXPECT_EQ(Figure().add("Rug", ground(2)).add("Label", ground(0.1f, 0.01f)).read().parts.size(),
            2U);
}

TEST(Analysis, AnInsideOutShellRoundTheBodyIsLeftOut) {
  const Material culled{.doubleSided = false};
  const glm::vec3 radii(0.53f, 0.53f, 1.03f);
  const Shape outline = Shape::ball({0, 0.5f, 0}, radii).reversed();
  for (const Shape& hull : {outline, Shape::ball({0, 0, 0}, 40).reversed(),
                            Shape::ball({0, 0.5f, 0}, radii, 0, 0.93f).reversed()}) {
    EXPECT_TRUE(furredAsAlone(sheep().add("Hull", hull, culled).shared()));
  }
  EXPECT_EQ(sheep().add("Ink", outline, {.baseColour = {0, 0, 0, 1}}).read().parts.size(), 1U);
  EXPECT_EQ(sheep().add("Two-sided", outline).read().parts.size(), 2U);
  EXPECT_EQ(sheep().add("Fleece", outline.reversed(), culled).read().parts.size(), 2U);
  const Shape tooth = Shape::ball({0, 0.5f, 0.8f}, 0.1f);
  EXPECT_EQ(Figure().add("Body", outline, culled).add("Tooth", tooth).read().parts.size(), 2U);
}

// The share of strands that grow away from `centre`.
double outwardShare(const Shape& shape, glm::vec3 centre) {
  const auto model = Figure().add("Body", shape).shared();
  const std::vector<Strand> strands = strandsOf(model, {}, 4096);
  const auto outward = [&](const Strand& strand) {
    const glm::uvec3 t = model->triangles[strand.root.triangle];
    glm::vec3 normal(0);
    for (int i = 0; i < 3; ++i) normal += model->vertices[t[i]].smoothNormal;
    return glm::dot(normal, strand.position - centre) > 0;
  };
  return static_cast<double>(std::ranges::count_if(strands, outward)) / 4096;
}

TEST(Analysis, ADoubledShellGrowsOutwardAndADoubledSheetBothWays) {
  const Shape holed = Shape::ball({0, 0, 0}, glm::vec3(1), 0.08f, 1);
  for (const Shape& shell :
       {Shape::ball({0, 0, 0}, 1), Shape::box(glm::vec3(-1), glm::vec3(1)), holed}) {
    EXPECT_EQ(outwardShare(shell + shell.reversed(), {0, 0, 0}), 1);
    Shape sharingVertices = shell.reversed();
    sharingVertices.quads.insert(sharingVertices.quads.end(), shell.quads.begin(),
                                 shell.quads.end());
    EXPECT_EQ(outwardShare(sharingVertices, {0, 0, 0}), 1);
  }
  const Shape bowl = Shape::ball({0, 0, 0}, glm::vec3(1), 0, 0.5f);
  for (const Shape& sheet : {Shape::sheet({0, 0, 1}, {1, 0, 0}, {0, 1, 0}), bowl}) {
    EXPECT_NEAR(outwardShare(sheet + sheet.reversed(), {0, 0, 0}), 0.5, 0.03);
  }
}

TEST(Analysis, AGuessFromANameNeverStripsTheMainBody) {
  const Shape small = Shape::ball({0, 1, 1}, 0.2f);
  const Figure figure = Figure()
                            .add("Big_Horn_Sheep", animal())
                            .add("Big_Horn_Sheep_Head", small)
                            .add("Horns", small)
                            .add("Big_Horn_Sheep_Horns", small)
                            .add("Big_Horn_Sheep", small, {.name = "Hooves"});
  EXPECT_EQ(Groom(figure.shared(), {}, UpAxis::Y).furredParts(),
            (std::vector{true, true, false, false, false}));
  const Figure beholder = Figure().add("Stalk", small).add("Body", animal(), {.name = "Eye"});
  EXPECT_EQ(Groom(beholder.shared(), {}, UpAxis::Y).furredParts(), (std::vector{true, true}));
  EXPECT_EQ(Groom(beholder.shared({.guess = false}), {}, UpAxis::Y).furredParts(),
            (std::vector{true, false}));
}

TEST(Analysis, AClearPartIsBaldUnlessItIsAskedForOrAllThereIs) {
  const Material glass{.transmission = 1};
  const auto model = sheep().add("Bubble", Shape::ball({0, 0.5f, 0}, 1.1f), glass).shared();
  EXPECT_EQ(Groom(model, {}, UpAxis::Y).furredParts(), (std::vector{true, false}));
  EXPECT_EQ(Groom(model, {}, UpAxis::Y).occludedShare(), 0);
  EXPECT_EQ(Groom(model, {.parts = "Bubble"}, UpAxis::Y).furredParts(), (std::vector{false, true}));
  EXPECT_TRUE(
      Groom(Figure().add("Ghost", animal(), glass).shared(), {}, UpAxis::Y).furredParts()[0]);
}

TEST(Analysis, TheDefaultCombRunsFromHeadToTail) {
  const auto combOnBack = [](const Figure& figure, const GroomSettings& settings,
                             bool guess = true) {
    glm::vec3 sum(0);
    for (const Strand& strand : strandsOf(figure.shared({.guess = guess}), settings, 4096)) {
      if (strand.position.y > 0.95f) sum += strand.comb;
    }
    return glm::normalize(sum * glm::vec3(1, 0, 1));
  };
  for (const glm::vec3 ahead : {glm::vec3(0, 0, 1), {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}}) {
    const Figure trunk = Figure().add("Trunk", Shape::ball({0, 0, 0}, 1));
    const Figure headed = Figure(trunk).add("b_Head_05", Shape::ball(1.1f * ahead, 0.2f));
    EXPECT_LT(glm::dot(combOnBack(headed, {}), ahead), -0.9f);
    EXPECT_EQ(Figure(trunk).add("Tail01", Shape::ball(-1.1f * ahead, 0.2f)).read().analysis->facing,
              ahead);
    EXPECT_EQ(Figure(trunk).add("Detail", Shape::ball(ahead, 0.2f)).read().analysis->facing,
              kUsualFacing);
    EXPECT_GT(combOnBack(headed, {.comb = {0, -1, 0.6f}}).z, 0.9f);
    EXPECT_LT(combOnBack(headed, {}, false).z, -0.9f);
  }
}

TEST(Analysis, EachGuessIsNotedWithTheKeyThatOverrulesIt) {
  const Model model = sheep()
                          .move({0, 1}, {0, 0, 0, 0, 0, 9})
                          .add("UCX_Sheep", animal())
                          .add("Eye", Shape::ball({0, 1, 0}, 0.1f))
                          .read();
  Names notes;
  for (const BodyNote& note : bodyNotes(model, *measureExtent(model, {}), {}, 0.25f)) {
    notes.push_back(note.part + ":" + note.overrule);
  }
  EXPECT_EQ(notes,
            (Names{"UCX_Sheep:model.show", "Eye:fur.parts", ":fur.covered", ":camera.target"}));
  EXPECT_TRUE(bodyNotes(sheep().read(), {}, {}, 0).empty());
}

TEST(Analysis, AnyHeapOfPartsLeavesABodyOfFiniteSize) {
  EXPECT_TRUE(rc::check([] {
    Figure figure = sheep();
    for (int i = *rc::gen::inRange(1, 5); i > 0; --i) {
      const auto number = rc::gen::element(0.f, 0.01f, 1.f, -3.f, 4000.f);
      const glm::vec3 place(*number, *number, *number);
      const Shape shape = *rc::gen::element(0, 1) == 0 ? Shape::box(place, place + *number)
                                                       : ground(*number, *number);
      figure.add(*rc::gen::element<std::string>("", "UCX_a", "a_LOD1", "a", "Eye"),
                 *rc::gen::element(0, 1) == 0 ? shape.reversed() : shape + shape.reversed(),
                 {.doubleSided = false});
      if (*rc::gen::element(0, 1) == 0) figure.scale({0, 1}, {*number, *number});
    }
    const Model model = figure.read();
    std::size_t triangles = 0;
    for (const PartAnalysis& part : model.analysis->parts) triangles += part.triangles;
    RC_ASSERT(triangles == figure.model.triangles.size());
    RC_ASSERT(model.influenceStart.size() == model.vertices.size() + 1);
    RC_ASSERT(sizeOf(model) > 0 && std::isfinite(sizeOf(model)));
  }));
}

}  // namespace
}  // namespace pelage
