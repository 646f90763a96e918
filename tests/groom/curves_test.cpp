// A file's curves on a body: where they bind, their order, and their children.
#include "groom/curves/bound_curves.h"

#include <random>

#include "groom/guides.h"
#include "model/analysis/analysis.h"
#include "support/grooms.h"
#include "support/test_files.h"

namespace pelage {
namespace {

// A floor from -1 to 1, or a lopsided solid, on which no turn or unit is as good as another.
constexpr std::string_view kPlane = "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n";
constexpr std::string_view kRoof = "v -1 3 1\nv -1 3 3\nv 1 3 3\nv 1 3 1\nf 1 2 3 4\n";

struct Bound {
  Bound(std::string_view body, const std::string& name, const std::string& bytes,
        GroomSettings settings = {})
      : groom(std::make_shared<Model>(readBody(loadModel(folder.write("body.obj", body)))),
              (settings.file = folder.write(name, bytes), settings), UpAxis::Y) {
    groom.reserve(groom.limit());
  }
  Bound(std::string_view body, const Polylines& lines, const GroomSettings& settings = {})
      : Bound(body, "a.hair", hairFile(lines), settings) {}

  glm::vec3 seat(std::uint32_t id) const {
    return groom.surface().position(SurfacePoint::of(groom.root(id)));
  }

  TempFolder folder;
  Groom groom;
  const BoundCurves& curves = *groom.curves();
};

// A grid of curves at `height`, which lean away from a parting along x = 0.
Polylines parted(int side, float height = 0) {
  Polylines lines;
  for (int i = 0; i < side * side; ++i) {
    const glm::vec2 at =
        (glm::vec2(i % side, i / side) + 0.5f) / static_cast<float>(side) * 1.6f - 0.8f;
    const glm::vec3 root(at.x, height, at.y + (height > 0 ? 2 : 0));
    const glm::vec3 lean(std::copysign(0.1f, at.x), 0.03f, 0);
    lines.push_back({root, root + lean, root + 2.f * lean, root + 3.f * lean});
  }
  return lines;
}

TEST(Curves, BindToTheNearestSkinAndKeepTheirOwnRoots) {
  const Bound bound(kPlane, {{{0.3, 0.01, 0.2}, {0.3, 1, 0.2}}, {{1.02, 0, 0.5}, {2, 1, 0.5}}});
  ASSERT_EQ(bound.groom.limit(), 2);
  for (std::uint32_t id = 0; id < 2; ++id) {
    const glm::vec3 root = bound.curves.curve(id)[0];
    EXPECT_LT(glm::distance(bound.seat(id), glm::vec3(std::min(root.x, 1.f), 0, root.z)), 1e-4);
    EXPECT_LT(glm::distance(bound.seat(id) + bound.curves.strands()[id].offset, root), 1e-4);
  }
}

TEST(Curves, KeepEveryPointWhereTheyHaveFewerThanTheLongest) {
  const Polyline bent{{0, 0, 0}, {0, 0.1, 0}, {0.8, 0.1, 0}};
  const Bound bound(kPlane, {bent, bobOnBall(1, 9)[0]});
  EXPECT_EQ(bound.groom.points(), 9);
  const auto own = bound.curves.curve(bound.curves.curve(0)[0] == bent[0] ? 0 : 1);
  for (const glm::vec3 point : bent) EXPECT_EQ(std::ranges::count(own, point), 1);
  EXPECT_NEAR(lengthOf(own), 0.9, 1e-6);
  EXPECT_EQ(Bound(kPlane, bobOnBall(1, 100)).groom.points(), 32);
  EXPECT_EQ(Bound(kPlane, bobOnBall(1, 100), {.points = 6}).groom.points(), 6);
}

TEST(Curves, AreInAnOrderWhoseEveryPrefixIsEven) {
  const Bound bound(kPlane, parted(70));
  for (const std::uint32_t count : {64U, 1000U, 3000U}) {
    std::array<float, 4> quarters{};
    for (std::uint32_t id = 0; id < count; ++id)
      ++quarters[(bound.seat(id).x > 0 ? 1 : 0) + (bound.seat(id).z > 0 ? 2 : 0)];
    for (const float share : quarters) EXPECT_NEAR(share / count, 0.25, 0.04) << count;
  }
}

TEST(Curves, OfLinesStartAtWhicheverEndIsOnTheSkin) {
  const Bound bound(kPlane, "a.obj", "v 0 1 0\nv 0.2 0.5 0\nv 0.2 0 0\nl 1 2 3\n");
  EXPECT_EQ(bound.curves.curve(0)[0], glm::vec3(0.2, 0, 0));
}

TEST(Curves, AreChosenByTheNamesOfTheirGroups) {
  const std::string two = "v 0 0 0\nv 0 1 0\nv 0.5 0 0\nv 0.5 1 0\no brow\nl 1 2\no beard\nl 3 4\n";
  for (const GroomSettings& settings : {GroomSettings{.parts = "Beard"}, {.bald = "brow"}}) {
    const Bound bound(kPlane, "a.obj", two, settings);
    ASSERT_EQ(bound.groom.limit(), 1);
    EXPECT_EQ(bound.curves.curve(0)[0].x, 0.5f);
  }
}

TEST(Curves, InOtherUnitsOrAxesAreToldTheSettingsThatMendThem) {
  const Polylines right = parted(6, 3);
  EXPECT_TRUE(Bound(kRoof, right).curves.warnings().empty());
  const Polylines zUpCentimetres =
      transformed(right, 100.f * glm::mat3(1, 0, 0, 0, 0, 1, 0, -1, 0));
  EXPECT_TRUE(mentions(Bound(kRoof, zUpCentimetres).curves.warnings().at(0).text,
                       {"a.hair", "units and up axis", "fur.groom_scale=0.01", "fur.groom_up=z"}));
  const Bound mended(kRoof, zUpCentimetres, {.fileScale = 0.01f, .fileAxes = CurveAxes::ZUp});
  EXPECT_TRUE(mended.curves.warnings().empty());
  EXPECT_LT(mended.curves.measures().farthestRoot, 1e-4);
  EXPECT_TRUE(
      mentions(Bound(kRoof, parted(6, 4)).curves.warnings().at(0).text, {"far from the skin"}));
}

TEST(Children, FillTheSkinBetweenCurvesAndNeverBridgeAParting) {
  const Bound bound(kPlane, parted(8), {.children = 40});
  ASSERT_EQ(bound.groom.limit(), 64 * 41);
  std::vector<glm::vec3> roots;
  for (std::uint32_t id = 0; id < bound.groom.limit(); ++id) {
    const CurveStrand& strand = bound.curves.strands()[id];
    roots.push_back(bound.seat(id));
    EXPECT_LT(glm::length(strand.offset), 1e-4);
    EXPECT_GT(std::abs(roots.back().x), 0.02f);
    for (const std::uint32_t curve : strand.curves)
      EXPECT_GT(bound.curves.curve(curve).back().x * roots.back().x, 0);
  }
  const PointTree tree(roots);
  for (const Polyline& between : transformed(parted(7), glm::mat3(0.875f))) {
    std::array<Neighbour, 1> room;
    const float gap = tree.nearest(between[0], room)[0].distance;
    EXPECT_LT(gap, std::abs(between[0].x) > 0.1f ? 0.06f : 0.12f);  // curves are 0.2 apart
  }
}

TEST(Children, PastTheLimitAreRefused) {
  EXPECT_TRUE(mentions(errorFrom([] { Bound(kPlane, parted(70), {.children = 1000}); }),
                       {"fur.children", "limit", "815"}));
}

TEST(Guides, AreOnAStrandsOwnSideOfAParting) {
  const Bound bound(kPlane, parted(60));
  const std::vector<std::uint32_t> ids = chooseGuides(bound.groom, bound.groom.limit());
  ASSERT_EQ(ids.size(), 1024);
  const GuideFinder finder(bound.groom, ids);
  for (std::uint32_t id = 0; id < bound.groom.limit(); ++id) {
    const auto [guides, weights] = finder.leadOf(id);
    float across = 0;
    for (int i = 0; i < 3; ++i)
      across += bound.seat(ids[guides[i]]).x * bound.seat(id).x < 0 ? weights[i] : 0;
    ASSERT_LT(across, 0.05f);
    ASSERT_NEAR(weights.x + weights.y + weights.z, 1, 1e-5);
  }
}

TEST(PointTree, FindsWhatASearchOfAllFinds) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> any(-1, 1);
  std::vector<glm::vec3> points(777);
  for (glm::vec3& point : points) point = {any(random), 0.1f * any(random), any(random)};
  const PointTree tree(points);
  for (int i = 0; i < 100; ++i) {
    const glm::vec3 place{any(random), any(random), any(random)};
    std::vector<float> all;
    for (const glm::vec3 point : points) all.push_back(glm::distance(point, place));
    std::ranges::sort(all);
    std::array<Neighbour, 5> room;
    tree.nearest(place, room);
    for (std::size_t k = 0; k < room.size(); ++k) ASSERT_FLOAT_EQ(room[k].distance, all[k]);
  }
}

}  // namespace
}  // namespace pelage
