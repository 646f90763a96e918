// Grooms from files, on a stage.
#include "groom/point_tree.h"
#include "hair.h"
#include "model/curves/curves.h"
#include "support/bodies.h"
#include "support/test_files.h"

namespace pelage {
namespace {

// A bob on a ball of the size of a head.
class GroomFile : public GpuTest {
 protected:
  Scene head(const Keys& keys = {}, int strands = 300) {
    return headWith(hairFile(bobOnBall(strands)), keys);
  }
  Scene headWith(const std::string& bytes, const Keys& keys) {
    return coated(Keys{"model.size=0.2", "model.position=0,1,0",
                       "fur.groom=" + folder.write("bob.hair", bytes)} +
                  keys);
  }

  TempFolder folder;
};
using SlowGroomFile = GpuTest;

// How far the drawn strands are from the file's curves, and those from them, as shares of each.
// Strands are told by their roots.
struct Likeness {
  float mean = 0, most = 0;
  float meanAtTips = 0, mostAtTips = 0;
  float displaced = 0;  // the share of the tips that are off by over 5%

  Likeness(Stage& stage, const std::string& path) {
    const Curves curves = loadCurves(path);
    const Strands strands = drawn(stage);
    EXPECT_EQ(strands.size(), curves.size());
    const glm::mat4 modelFromStage = glm::inverse(stage.stageFromModel(0));
    std::vector<glm::vec3> roots;
    for (std::size_t c = 0; c < curves.size(); ++c) roots.push_back(curves.curve(c)[0]);
    const PointTree tree(roots);
    for (std::size_t i = 0; i < strands.size(); ++i) {
      Polyline line = lineOf(strands, i);
      for (glm::vec3& point : line) point = modelFromStage * glm::vec4(point, 1);
      std::array<Neighbour, 1> room;
      const auto curve = curves.curve(tree.nearest(line[0], room)[0].index);
      float apart = 0;
      for (const glm::vec3 point : line) apart = std::max(apart, distanceToPolyline(point, curve));
      for (const glm::vec3 point : curve) apart = std::max(apart, distanceToPolyline(point, line));
      const float tip = glm::distance(line.back(), curve.back()) / lengthOf(curve);
      mean += apart / lengthOf(curve) / static_cast<float>(strands.size());
      most = std::max(most, apart / lengthOf(curve));
      meanAtTips += tip / static_cast<float>(strands.size());
      displaced += tip > 0.05f ? 1 / static_cast<float>(strands.size()) : 0;
      mostAtTips = std::max(mostAtTips, tip);
    }
    fmt::print(
        "off the file's curves by {:.2f}%, at most {:.2f}%; tips by {:.2f}%, at most {:.2f}%, and "
        "{:.2f}% of them by over 5%\n",
        100 * mean, 100 * most, 100 * meanAtTips, 100 * mostAtTips, 100 * displaced);
  }
};

TEST_F(GroomFile, KeepsItsShapeUnderGravityWhateverTheCountAndThePlacing) {
  for (const Keys& keys :
       {Keys{"fur.count=0"},
        {"fur.gravity=0", "fur.stiffness=0"},
        {"model.scale=-1,1.5,0.8", "model.rotation=0,70,0", "fur.stiffness=0.2"}}) {
    Stage stage(head(keys));
    stage.advance(1);
    EXPECT_LT(Likeness(stage, folder.path("bob.hair")).most, 0.01) << keys[0];
  }
}

TEST_F(GroomFile, HangsAnewWhenTheHeadIsTiltedOrGravityGrows) {
  Stage stage(head({"model.rotation=0,0,90"}));
  const Strands tilted = drawn(stage);
  EXPECT_LT(meanOf(tilted.size(), [&](std::size_t i) { return tilted.reach(i).y; }), -0.06);

  Stage spiky(headWith(hairFile({{{0, 1, 0}, {0.5, 1.3, 0}, {1, 1.6, 0}, {1.5, 1.9, 0}}}), {}));
  const Strands authored = drawn(spiky);
  changeWhilePaused(spiky, {"fur.gravity=40"});
  EXPECT_LT(drawn(spiky).tip(0).y, authored.tip(0).y - 0.03);
}

TEST_F(GroomFile, ComesBackToItsStyleAndToRestAfterAHardTurnInAGale) {
  Scene scene = head({"wind.strength=15", "fur.children=3"});
  keyHardTurn(scene, 0.2f);
  Stage calm(head({"fur.children=3"}));
  Stage stage(scene);
  Ordeal ordeal{drawn(calm)};
  ordeal.play(stage, 1.5, 16);
  ordeal.expectSound("a bob");
  EXPECT_GT(ordeal.thrown, 0.2);
  change(stage, {"wind.strength=0"});
  stage.advance(4);
  const Strands after = drawn(stage);
  EXPECT_LT(Stir(ordeal.start, after).most, 0.03);
  stage.advance(0.5);
  EXPECT_EQ(mostStirred(after, drawn(stage)), 0);
}

TEST_F(GroomFile, FollowsTheSkinThroughAClip) {
  Model limb = Limb::model();
  Polylines curves;
  for (std::size_t v = 0; v < limb.vertices.size(); v += 5) {
    const Vertex& vertex = limb.vertices[v];
    curves.push_back({vertex.position, vertex.position + 0.1f * vertex.smoothNormal});
  }
  Stage stage =
      staged(std::move(limb), coated({"fur.groom=" + folder.write("a.hair", hairFile(curves)),
                                      "fur.stiffness=1", "fur.collide=false"}));
  const Strands before = drawn(stage);
  stage.advance(0.71);
  const Strands after = drawn(stage);
  const SurfaceData surface = stage.readSurface(0);
  EXPECT_GT(Stir(before, after).most, 0.5);
  for (std::size_t i = 0; i < after.size(); ++i)
    ASSERT_LT(glm::distance(after.root(i), Seat(stage, surface, after.ids[i]).position), 1e-3);
}

TEST_F(GroomFile, HasItsOwnWidthsAndColoursUntilSettingsSayOtherwise) {
  const Polylines one{{{0, 1, 0}, {0, 1.5, 0}, {0, 2, 0}, {0, 2.5, 0}}};
  const std::vector<glm::vec3> colours{{0.5, 0.1, 0.1}, {}, {}, {0.1, 0.1, 0.8}};
  Stage stage(headWith(hairFile(one, {0.01, 0.02, 0.015, 0.005}, colours), {}));
  const Strands own(stage);
  EXPECT_NEAR(own.points[0].w, 0.001, 1e-5);
  EXPECT_NEAR(own.points[1].w, 0.002, 1e-5);
  EXPECT_NEAR(own.points[3].w, 0.0005, 1e-5);
  EXPECT_LT(glm::distance(own.colours[0], colours[0]), 0.01);
  EXPECT_LT(glm::distance(own.colours[own.pointsPerStrand - 1], colours[3]), 0.01);
  change(stage, {"fur.width=0.004", "fur.tip=1"});
  EXPECT_NEAR(Strands(stage).points[3].w, 0.002, 1e-5);
}

TEST_F(GroomFile, TakesClumpCurlFrizzAndBrushes) {
  Stage stage(head());
  const Strands plain = drawn(stage);
  for (const char* key : {"fur.clump=0.9", "fur.frizz=0.2", "fur.curl=0.05"}) {
    Stage changed(head({key}));
    EXPECT_GT(Stir(plain, drawn(changed)).mean, 0.01) << key;
  }
  const auto painted = [&](Brush brush) {
    Scene scene = head();
    scene.objects[0].paint.assign(3, {brush, {0, 1, 0}, {0, 1, 0}, {1, 0, 0}, 0.5f});
    stage.update(scene);
    stage.settleEdits();
    return drawn(stage);
  };
  EXPECT_LT(painted(Brush::Shave).size(), plain.size() - 20);
  const Strands shorter = painted(Brush::Shorten);
  EXPECT_GT(largestOf(plain.size(),
                      [&](std::size_t i) { return lengthOf(plain, i) / lengthOf(shorter, i); }),
            1.5);
  EXPECT_GT(Stir(plain, painted(Brush::Comb)).most, 0.1);
}

TEST_F(GroomFile, OpensWithNoBody) {
  const std::string path =
      folder.write("bob.hair", hairFile(transformed(bobOnBall(200), glm::mat3(30))));
  Stage stage(openScene(path, {"wind.strength=0", "fur.children=0"}));
  stage.advance(0.5);
  EXPECT_LT(Likeness(stage, path).most, 0.01);
  EXPECT_NEAR(stage.extent(0).start.transformed(stage.stageFromModel(0)).longestSide(), 2, 1e-3);
}

TEST_F(SlowGroomFile, FromOtherProgramsHaveTheirFilesShapes) {
  PELAGE_MODEL_OR_SKIP(folder, "grooms");
  for (const char* name : {"Bangs_100.abc", "Bangs_100.hair", "singleCurve.abc", "test-hair.abc",
                           "sintel/sintel_hair_16points.tfx"}) {
    Stage stage(openScene(folder + "/" + name, {"wind.strength=0"}));
    stage.advance(0.5);
    EXPECT_LT(Likeness(stage, folder + "/" + name).most, 0.02) << name;
  }
}

TEST_F(SlowGroomFile, SintelKeepsHerStyleThroughAHardTurnAndAGale) {
  PELAGE_MODEL_OR_SKIP(folder, "grooms/sintel");
  const std::string groom = folder + "/sintel_hair_16points.tfx";
  Scene scene = openScene(folder + "/sintel.obj", {"fur.groom=" + groom, "model.size=0.43",
                                                   "model.centre=false", "wind.strength=0"});
  keyHardTurn(scene, 1);
  Stage stage(scene);
  stage.advance(1);
  // The file takes a few of its strands through her ears, and those must go round.
  const Likeness still(stage, groom);
  EXPECT_LT(still.meanAtTips, 0.005);
  EXPECT_LT(still.displaced, 0.01);
  Ordeal ordeal{drawn(stage)};
  ordeal.watch(stage);
  ordeal.expectSound("at rest");
  ordeal.play(stage, 1, 11);
  ordeal.expectSound("a hard turn");
  change(stage, {"wind.strength=15"});
  ordeal.play(stage, 1.5, 11);
  ordeal.expectSound("and a gale");
  EXPECT_GT(ordeal.thrown, 0.2);
  change(stage, {"wind.strength=0"});
  stage.advance(4);
  expectRested(stage, ordeal.start, 0.01f);
}

}  // namespace
}  // namespace pelage
