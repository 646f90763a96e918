// The brushes whose paint needs a RootStyle.
#include <random>

#include "groom/coats.h"

namespace pelage {
namespace {

constexpr int kFurBrushes = static_cast<int>(Brush::Pin);

Dab middleDab(Brush brush) {
  return {.brush = brush, .centre = {0.5f, 0.5f, 0}, .normal = {0, 0, 1}, .radius = 0.4f};
}

Dab anyDab(std::mt19937& random, int brushes) {
  std::uniform_real_distribution<float> unit;
  const auto vector = [&] { return glm::vec3{unit(random), unit(random), unit(random)}; };
  Dab dab = middleDab(static_cast<Brush>(random() % brushes));
  dab.centre = vector() * glm::vec3(0.2f, 0.2f, 0);
  dab.direction = vector() - 0.5f;
  dab.radius = 0.02f + 0.15f * unit(random);
  dab.strength = unit(random);
  dab.falloff = unit(random);
  if (brushes <= static_cast<int>(Brush::Colour)) return dab;
  dab.length = 8 * unit(random);
  dab.along = random() % 2 == 0 ? 0 : unit(random);
  dab.target = vector();
  dab.invert = random() % 4 == 0;
  return dab;
}

std::vector<std::byte> styleBytes(const Groom& groom) {
  std::vector<std::byte> bytes;
  for (std::uint32_t page = 0; page < groom.pageCount() && groom.styled(); ++page) {
    std::ranges::copy(std::as_bytes(groom.stylePage(page)), std::back_inserter(bytes));
  }
  return bytes;
}

CoatSample coatAt(const Groom& groom, glm::vec2 place, std::span<const Dab> paint) {
  return groom.meanUnder({.centre = {place, 0}, .normal = {0, 0, 1}, .radius = 0.01f}, paint);
}

TEST(Brushes, AnyHistoryOfThemGivesWhatReopeningGives) {
  const auto square = sharedObj(kSquareObj);
  Groom groom(square, {}, UpAxis::Y);
  groom.reserve(1);
  std::mt19937 random(11);
  std::vector<Dab> paint;
  for (int edit = 0; edit < 12; ++edit) {
    paint.resize(edit == 7 ? 0 : paint.size() - random() % (paint.size() / 2 + 1));
    for (std::size_t added = random() % 200; added > 0; --added) {
      paint.push_back(anyDab(random, edit == 7 ? static_cast<int>(Brush::Colour) : kFurBrushes));
    }
    if (edit == 4) groom.reserve(2 * kPageSlots);
    groom.setPaint(paint);
    EXPECT_EQ(groom.styled(), edit != 7);
    Groom reopened(square, {}, UpAxis::Y);
    reopened.setPaint(paint);
    reopened.reserve(groom.pageCount() * kPageSlots);
    ASSERT_TRUE(sameRoots(allRoots(groom), allRoots(reopened))) << edit;
    ASSERT_TRUE(styleBytes(groom) == styleBytes(reopened)) << edit;
    EXPECT_EQ(std::max(groom.paintExtremes().length, 2.f),
              std::max(reopened.paintExtremes().length, 2.f));
  }
}

// The formulas of scene format 1, one root at a time.
TEST(Brushes, TheFirstFiveKeepTheirFormulasAndNeedNoStyles) {
  const auto square = sharedObj(kSquareObj);
  Groom groom(square, {}, UpAxis::Y);
  const std::vector<Strand> bare = strandsOf(*square, groom, 20'000);
  std::mt19937 random(3);
  std::vector<Dab> paint(300);
  for (Dab& dab : paint) dab = anyDab(random, static_cast<int>(Brush::Colour));
  groom.setPaint(paint);
  EXPECT_FALSE(groom.styled());
  const std::vector<Strand> painted = strandsOf(*square, groom, 20'000);
  for (std::size_t i = 0; i < bare.size(); ++i) {
    float length = bare[i].root.length, cover = 1;
    glm::vec3 comb = bare[i].comb;
    for (const Dab& dab : paint) {
      const float depth = dab.radius - glm::distance(bare[i].position, dab.centre);
      const float amount = dab.strength * glm::smoothstep(0.f, dab.radius * dab.falloff, depth);
      if (dab.brush == Brush::Grow) cover = std::min(cover + amount, 1.f);
      if (dab.brush == Brush::Shave) cover = std::max(cover - amount, 0.f);
      if (dab.brush == Brush::Lengthen) length = std::min(length * (1 + amount / 4), 255.f);
      if (dab.brush == Brush::Shorten) length = std::max(length / (1 + amount / 4), 1.f);
      if (dab.brush != Brush::Comb) continue;
      comb = glm::mix(comb, glm::normalize(dab.direction) * glm::vec3(1, 1, 0), amount);
    }
    ASSERT_NEAR(painted[i].root.density, 255 * cover, 0.6);
    ASSERT_LT(glm::distance(painted[i].comb, comb), 0.013f);
    ASSERT_TRUE(painted[i].root.length == 0 || std::abs(painted[i].root.length - length) < 0.6f);
  }
}

TEST(Brushes, LengthGoesFarPastTwiceTheCoats) {
  Groom groom(sharedObj(kSquareObj), {}, UpAxis::Y);
  groom.reserve(1);
  Dab lengthen = middleDab(Brush::Lengthen);
  lengthen.length = kLongestPaint;
  const std::vector paint(12, lengthen);
  groom.setPaint(paint);
  EXPECT_NEAR(groom.paintExtremes().length, std::pow(1.25, 12), 0.01);
  EXPECT_NEAR(coatAt(groom, {0.5f, 0.5f}, paint).length, std::pow(1.25, 12), 0.01);
  groom.setPaint(std::vector(200, lengthen));
  EXPECT_NEAR(groom.paintExtremes().length, kLongestPaint, 0.01);
}

TEST(Brushes, EraseGivesBackTheUnpaintedCoat) {
  const auto square = sharedObj(kSquareObj);
  Groom groom(square, {}, UpAxis::Y);
  groom.reserve(1);
  const std::vector<Root> unpainted = allRoots(groom);
  std::mt19937 random(4);
  std::vector<Dab> paint(300);
  for (Dab& dab : paint) dab = anyDab(random, kFurBrushes);
  groom.setPaint(paint);
  ASSERT_FALSE(sameRoots(allRoots(groom), unpainted));
  paint.push_back({.brush = Brush::Erase, .normal = {0, 0, 1}, .radius = 9});
  groom.setPaint(paint);
  EXPECT_TRUE(sameRoots(allRoots(groom), unpainted));
  EXPECT_TRUE(std::ranges::all_of(styleBytes(groom), [](std::byte b) { return b == std::byte(); }));
}

TEST(Brushes, SmoothSoftensAStepAndItsInverseSharpensIt) {
  const Groom groom(sharedObj(kSquareObj), {}, UpAxis::Y);
  Dab shorten = middleDab(Brush::Shorten);
  shorten.centre.x = 0.1f;
  shorten.falloff = 0;
  const auto stepAfter = [&](int dabs, bool invert) {
    std::vector paint(5, shorten);
    for (int i = 0; i < dabs; ++i) {
      Dab smooth = middleDab(Brush::Smooth);
      smooth.radius = 0.2f;
      smooth.invert = invert;
      const CoatSample mean = groom.meanUnder(smooth, paint);
      smooth.length = mean.length;
      smooth.direction = mean.comb;
      paint.push_back(smooth);
    }
    return coatAt(groom, {0.53f, 0.5f}, paint).length - coatAt(groom, {0.47f, 0.5f}, paint).length;
  };
  EXPECT_NEAR(stepAfter(0, false), 1 - std::pow(1.25, -5), 0.01);
  EXPECT_LT(stepAfter(4, false), 0.05f);
  EXPECT_GT(stepAfter(2, true), 1.15f * stepAfter(0, false));
}

}  // namespace
}  // namespace pelage
