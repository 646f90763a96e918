// A skinned FBX model with a coat and an imported groom, under an EXR sky, swaying and keyed.

#include "model/animator.h"
#include "model/fbx_builder.h"
#include "output/output_test.h"
#include "output/picture_files.h"
#include "output/readers.h"
#include "support/grooms.h"

namespace pelage {
namespace {

class Together : public OutputTest {
 protected:
  Together() {
    fbx.settings.set("UnitScaleFactor", 100.0);
    const FbxBuilder::Id bone = fbx.addBone("Arm", FbxBuilder::kRoot, {0, 0, 0}, {2, 3}, {1, 1});
    fbx.animate(fbx.addClip("Wave"), bone, "Lcl Rotation", "X", {0, 0.5, 1}, {0, 30, 0});
    fbx.folder.write("sheet.fbx", fbx.bytes(true));
    Polylines mane(kCurves);
    for (int c = 0; c < kCurves; ++c) {
      for (int p = 0; p < 8; ++p) mane[c].emplace_back(0.2 + 0.08 * c, 1.8 - 0.01 * p * p, 0.1 * p);
    }
    fbx.folder.write("mane.hair", hairFile(mane));
    std::vector<glm::vec4> sky(32, {0.2f, 0.4f, 1, 1});
    sky[10] = {20, 15, 10, 1};
    fbx.folder.write("sky.exr", encodeExr(sky, {8, 4}, ExrPrecision::Half));
    scene = sceneWith(fbx.folder.write("all.toml", R"(
      sky.environment = "sky.exr"
      record.a = "layer.mane.fur.visible=false"
      [keyframes]
      "wind.strength" = [[0, 2], [0.4, 12]]
      "object.sheet.fur.length" = [[0, 0.1], [0.4, 0.2]]
      [object.sheet]
      file = "sheet.fbx"
      sway = { amplitude = 0.05, wind = 1 }
      fur = { count = 300, width = 0.02 }
      layer.mane.fur = { groom = "mane.hair", children = 1, width = 0.03 })"),
                      {}, {});
  }
  std::string bytes(const std::string& name) const { return readFile(folder.path(name)); }

  static constexpr int kCurves = 20;
  FbxBuilder fbx;
  Scene scene;
};

TEST_F(Together, APieceOfAComparisonOrAnExportEqualsTheWhole) {
  const FrameRange last{2, 3};
  render(scene, {"whole%d.png", {96, 48}, 0.1, 0.3, 10, {}, true});
  render(scene, {"piece%d.png", {96, 48}, 0.1, 0.3, 10, last, true});
  exported(scene, {"whole%d.hair", 0.1, 0.3, 10});
  exported(scene, {"piece%d.hair", 0.1, 0.3, 10, last});
  for (const std::string extension : {".png", ".hair"}) {
    EXPECT_TRUE(bytes("piece2" + extension) == bytes("whole2" + extension)) << extension;
    EXPECT_FALSE(bytes("whole1" + extension) == bytes("whole2" + extension)) << extension;
  }
}

TEST_F(Together, EachExportHasBothLayersAsTheyAreThen) {
  assignAll(scene, Assignments{"export.segments=4"});
  const HairFile hair = readHair(exported(scene, {"a.hair", 0.25}));
  ASSERT_EQ(hair.strands, 300U + 2 * kCurves);
  const std::string usd = exported(scene, {"a.usda", 0, 0.5, 4});
  const std::string glb = exported(scene, {"a.glb", 0, 0.5, 4});
  Points curves, ribbons;
  for (const std::string layer : {"coat", "mane"}) {
    std::ranges::copy(asPoints(readUsdArray(usd, {'"' + layer + '"', "points", " 1: "})),
                      std::back_inserter(curves));
    std::ranges::copy(readGlbMesh(glb, layer).keys.at(1), std::back_inserter(ribbons));
  }
  EXPECT_EQ(curves, hair.points);
  ASSERT_EQ(ribbons.size(), 2 * hair.points.size());
  for (std::size_t p = 0; p < hair.points.size(); ++p) {
    ASSERT_LT(glm::distance(0.5f * (ribbons[2 * p] + ribbons[2 * p + 1]), hair.points[p]), 1e-4);
  }

  assignAll(scene, Assignments{"export.what=game", "export.triangles=2000"});
  const std::string game = exported(scene, {"game.glb"});
  EXPECT_GT(readGlbMesh(game, "coat").triangles, 100U);
  EXPECT_GT(readGlbMesh(game, "mane").triangles, 10U);
  const Model model = loadModel(game);
  const Points still = posedPositions(model, Animator(model, {}).poseAt(0));
  const Points bent = posedPositions(model, Animator(model, {}).poseAt(0.5));
  const auto mane = std::ranges::find(model.parts, "mane", &Part::name);
  ASSERT_NE(mane, model.parts.end());
  const std::uint32_t vertex = model.triangles[mane->firstTriangle].x;
  EXPECT_GT(bent[vertex].z - still[vertex].z, 0.5) << "it follows the bone";
}

}  // namespace
}  // namespace pelage
