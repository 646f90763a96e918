#include <random>

#include "groom/coats.h"
#include "support/tga.h"

namespace pelage {
namespace {

Dab dabOnSquare(Brush brush) {
  return {.brush = brush,
          .centre = {0.5f, 0.5f, 0},
          .normal = {0, 0, 1},
          .direction = {3, 0, 0},
          .radius = 0.4f};
}

TEST(Paint, EachBrushActsFullyInsideFadesAndMovesNoRoot) {
  const auto square = sharedObj(kSquareObj);
  Groom groom(square, {}, UpAxis::Y);
  const std::vector<Strand> bare = strandsOf(*square, groom, 20'000);
  const auto check = [&](const std::vector<Dab>& paint, const auto& inside) {
    groom.setPaint(paint);
    const std::vector<Strand> strands = strandsOf(*square, groom, 20'000);
    for (std::size_t i = 0; i < strands.size(); ++i) {
      ASSERT_EQ(strands[i].position, bare[i].position);
      const float distance = glm::distance(strands[i].position, {0.5f, 0.5f, 0});
      ASSERT_TRUE(distance < 0.401f || sameRoots({&strands[i].root, 1}, {&bare[i].root, 1}));
      ASSERT_TRUE(distance > 0.199f || inside(strands[i]));
    }
  };
  check({dabOnSquare(Brush::Shave), dabOnSquare(Brush::Grow)},
        [](const Strand& s) { return s.root.length == 128; });
  check({dabOnSquare(Brush::Lengthen)}, [](const Strand& s) { return s.root.length == 160; });
  check(std::vector(9, dabOnSquare(Brush::Lengthen)),
        [](const Strand& s) { return s.root.length == 255; });
  check(std::vector(30, dabOnSquare(Brush::Shorten)),
        [](const Strand& s) { return s.root.length == 1; });
  check({dabOnSquare(Brush::Comb)}, [](const Strand& s) { return s.comb.x > 0.98f; });
  check({dabOnSquare(Brush::Shave)}, [](const Strand& s) { return s.root.length == 0; });
  // The smoothstep from radius 0.2 to 0.4 clears as much as a disc of radius 0.303.
  const auto shaved = std::ranges::count(allRoots(groom), 0, &Root::length);
  EXPECT_NEAR(static_cast<double>(shaved) / kPageSlots, 0.289, 0.005);
}

TEST(Paint, WithRegrowGrowFillsWhatAMaskLeftBaldAndMovesNothingElse) {
  const TempFolder folder;
  const std::string mask =
      folder.write("mask.tga", greyImage({256, 1}, [](int x, int) { return x < 128 ? 255 : 0; }));
  const auto square = sharedObj(kSquareObj);
  Groom groom(square, {.mask = {mask}, .regrow = true}, UpAxis::Y);
  const std::vector<Strand> before = strandsOf(*square, groom, 20'000);
  const std::vector<Root> unpainted = allRoots(groom);
  groom.setPaint(std::vector{dabOnSquare(Brush::Grow)});
  const std::vector<Strand> after = strandsOf(*square, groom, 20'000);
  for (std::size_t i = 0; i < after.size(); ++i) {
    const glm::vec3 place = before[i].position;
    ASSERT_EQ(after[i].position, place);
    if (std::abs(place.x - 0.5f) < 0.01f) continue;
    ASSERT_EQ(before[i].root.length, place.x < 0.5f ? 128 : 0);
    const float distance = glm::distance(place, {0.5f, 0.5f, 0});
    ASSERT_TRUE(distance > 0.199f || after[i].root.length == 128);
    ASSERT_TRUE(distance < 0.401f || sameRoots({&after[i].root, 1}, {&before[i].root, 1}));
  }
  groom.setPaint({});
  EXPECT_TRUE(sameRoots(allRoots(groom), unpainted));
}

TEST(Paint, LeavesTheFarSideAloneAndShowsInTheVertexCover) {
  const auto sphere = sharedModel("builtin:icosphere");
  Groom groom(sphere, {}, UpAxis::Y);
  groom.setPaint(std::vector<Dab>{{.centre = {0, 1, 0}, .radius = 3, .falloff = 0}});
  for (const Strand& s : strandsOf(*sphere, groom, 5000)) {
    ASSERT_TRUE(s.root.length == 0 ? s.position.y > -0.31f : s.position.y < 0);
  }
  for (std::size_t v = 0; v < sphere->vertices.size(); ++v) {
    const float y = sphere->vertices[v].position.y;
    ASSERT_TRUE(std::abs(y) < 0.31f || groom.vertexCover()[v] == (y > 0 ? 0.f : 1.f));
  }
}

TEST(Paint, AnyHistoryGivesWhatReopeningGivesAndReportsItsSlots) {
  const auto square = sharedObj(kSquareObj);
  Groom groom(square, {}, UpAxis::Y);
  groom.reserve(1);
  std::mt19937 random(5);
  std::uniform_real_distribution<float> unit;
  std::vector<Dab> paint;
  for (int edit = 0; edit < 40; ++edit) {
    paint.resize(paint.size() - random() % (edit % 13 == 12
                                                ? paint.size()
                                                : std::min<std::size_t>(paint.size() + 1, 60)));
    for (std::size_t added = edit % 3 == 2 ? 0 : random() % 150; added > 0; --added) {
      Dab dab = dabOnSquare(static_cast<Brush>(random() % 5));
      dab.centre = {0.1f * unit(random), 0.1f * unit(random), 0};
      dab.radius = 0.15f;
      dab.strength = 0.3f * unit(random);
      paint.push_back(dab);
    }
    if (edit == 20) groom.reserve(2 * kPageSlots);
    std::vector<Root> uploaded = allRoots(groom);
    std::uint32_t changed = 0;
    for (const SlotRange range : groom.setPaint(paint)) {
      std::ranges::copy(
          groom.page(range.first / kPageSlots).subspan(range.first % kPageSlots, range.count),
          uploaded.begin() + range.first);
      changed += range.count;
    }
    EXPECT_LT(changed, uploaded.size() / 10);
    Groom reopened(square, {}, UpAxis::Y);
    reopened.setPaint(paint);
    reopened.reserve(uploaded.size());
    ASSERT_TRUE(sameRoots(uploaded, allRoots(reopened))) << edit;
    ASSERT_TRUE(std::ranges::equal(groom.vertexCover(), reopened.vertexCover()));
  }
  groom.setPaint({});
  Groom untouched(square, {}, UpAxis::Y);
  untouched.reserve(2 * kPageSlots);
  EXPECT_TRUE(sameRoots(allRoots(groom), allRoots(untouched)));
}

}  // namespace
}  // namespace pelage
