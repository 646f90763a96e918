#include <fmt/format.h>

#include "output/output_test.h"
#include "output/readers.h"
#include "settings/layers.h"
#include "stage/stage.h"

namespace pelage {
namespace {

class LayerExport : public OutputTest {
 protected:
  static Scene layered(const Assignments& more = {}) {
    Scene scene = sceneWith("builtin:flag",
                            {"model.subdivisions=2", "export.space=stage", "fur.count=300",
                             "fur.collide=false", "fur.segments=3", "layer.whiskers.fur.count=20",
                             "layer.whiskers.fur.length=0.4", "layer.whiskers.fur.segments=6",
                             "layer.whiskers.fur.collide=false", "layer.spare.fur.count=50",
                             "layer.spare.fur.visible=false", "layer.spare.fur.collide=false"},
                            {});
    assignAll(scene, more);
    return scene;
  }
  static Points drawn(const Scene& scene, std::string_view layer, double time = 0) {
    Stage stage(scene);
    stage.advance(time);
    const StrandData data =
        stage.readStrands(kSubject, {.layer = layerNamed(scene.objects[kSubject], layer)});
    return {data.points.begin(), data.points.end()};
  }
  static std::size_t curves(const std::string& usd, const std::string& prim) {
    return readUsdArray(usd, {"BasisCurves \"" + prim + "\"", "curveVertexCounts"}).size();
  }
};

TEST_F(LayerExport, EachFormatHoldsTheVisibleLayersAsNamedGroups) {
  const Scene scene = layered({"layer.bare.fur.count=10", "layer.bare.fur.length=0"});
  const Points coat = drawn(scene, "coat");
  const Points whiskers = drawn(scene, "whiskers");
  Points both = coat;
  both.insert(both.end(), whiskers.begin(), whiskers.end());

  const HairFile hair = readHair(exported(scene, {"a.hair"}));
  EXPECT_EQ(hair.points, both);
  ASSERT_EQ(hair.segments.size(), 320U);
  EXPECT_EQ(hair.segments.front(), 3);
  EXPECT_EQ(hair.segments.back(), 6);

  const std::string usd = exported(scene, {"a.usda"});
  EXPECT_EQ(asPoints(readUsdArray(usd, {"\"coat\"", "points"})), coat);
  EXPECT_EQ(asPoints(readUsdArray(usd, {"\"whiskers\"", "groom_group_name", "points"})), whiskers);
  EXPECT_EQ(readUsdArray(usd, {"\"whiskers\"", "groom_group_id"}), std::vector<float>(20, 1));
  EXPECT_EQ(curves(usd, "spare") + curves(usd, "bare"), 0U);
  EXPECT_GT(readUsdArray(usd, {"\"whiskers\"", "groom_id"}).front(),
            readUsdArray(usd, {"\"coat\"", "groom_id"}).back());

  const std::string glb = exported(scene, {"a.glb"});
  EXPECT_EQ(readGlbMesh(glb, "coat").triangles, 300U * 3 * 2);
  EXPECT_EQ(readGlbMesh(glb, "whiskers").triangles, 20U * 6 * 2);

  const std::string obj = exported(layered({"export.what=strands"}), {"a.obj"});
  EXPECT_EQ(readObj(obj, "v"), both);
  EXPECT_TRUE(mentions(readFile(obj), {"\ng coat\n", "\ng whiskers\n"}));
}

TEST_F(LayerExport, OneLayerIsExportedByNameEvenIfHidden) {
  EXPECT_EQ(readHair(exported(layered({"export.layer=whiskers"}), {"a.hair"})).points,
            drawn(layered(), "whiskers"));
  EXPECT_EQ(readHair(exported(layered({"export.layer=spare"}), {"a.hair"})).strands, 50U);
  EXPECT_EQ(readHair(exported(layered({"fur.count=0"}), {"a.hair"})).strands, 20U);
  EXPECT_TRUE(mentions(errorFrom([&] { exported(layered({"export.layer=mane"}), {"b.hair"}); }),
                       {"export.layer", "mane", "whiskers"}));
}

TEST_F(LayerExport, ASubsetSparesSparseAndPaintedLayers) {
  Scene scene = layered({"fur.count=20000", "export.count=400", "layer.patch.fur.count=20000",
                         "layer.patch.fur.collide=false"});
  // Shaved, but for a strip at one end.
  std::vector<Dab>& paint = scene.objects[kSubject].layers.back().paint;
  for (const float side : {1.f, -1.f}) {
    paint.push_back({.brush = Brush::Shave,
                     .centre = {100.01f, -0.6f, 0},
                     .normal = {0, 0, side},
                     .radius = 100,
                     .strength = 1,
                     .falloff = 0});
  }
  const std::size_t patch = drawn(scene, "patch").size() / 10;
  ASSERT_GT(patch, 33U);
  ASSERT_LT(patch, 400U);
  const std::string usd = exported(scene, {"a.usda"});
  EXPECT_EQ(curves(usd, "whiskers"), 20U);
  EXPECT_GE(curves(usd, "patch"), 33U);
  EXPECT_EQ(curves(usd, "coat") + curves(usd, "whiskers") + curves(usd, "patch"), 400U);
}

TEST_F(LayerExport, ARangeHoldsEachLayersFramesAndOneThatAppears) {
  Scene scene = layered({"wind.strength=9"});
  const std::string usd = exported(scene, {"a.usda", 0, 0.2, 10});
  EXPECT_EQ(asPoints(readUsdArray(usd, {"\"whiskers\"", "points", "  1:"})),
            drawn(scene, "whiskers", 0.1));

  scene.keyframes["object.subject.layer.spare.fur.visible"] = {{0, false}, {0.05f, true}};
  exported(scene, {"a.usda", 0, 0.2, 10});
  EXPECT_EQ(readUsdArray(usd, {"\"spare\"", "curveVertexCounts", "  0:"}).size(), 0U);
  EXPECT_EQ(readUsdArray(usd, {"\"spare\"", "curveVertexCounts", "  1:"}).size(), 50U);
  const GlbMesh spare = readGlbMesh(exported(scene, {"a.glb", 0, 0.2, 10}), "spare");
  ASSERT_EQ(spare.triangles, 50U * 9 * 2);
  EXPECT_EQ(spare.keys.at(0)[0], spare.keys[0][19]);
  EXPECT_GT(glm::distance(spare.keys.at(1)[0], spare.keys[1][19]), 0.005f);
}

TEST_F(LayerExport, AtRestNoLayerDroops) {
  const auto whiskers = [&](const char* gravity) {
    return readHair(exported(layered({"export.pose=rest", "export.layer=whiskers", gravity}),
                             {"a.hair"}))
        .points;
  };
  EXPECT_EQ(whiskers("layer.whiskers.fur.gravity=30"), whiskers("layer.whiskers.fur.gravity=0"));
}

TEST_F(LayerExport, AnyNamesStayTextAndDistinct) {
  Assignments more;
  for (const char* name : {"Body", "1 \"a\" \\ #", "毛", "髭"})
    more.push_back(fmt::format("layer.{}.fur.count=7", name));
  const std::string usd = exported(layered(more), {"a.usda"});
  for (const char* prim : {"Body_2", "_1__a_____", "___", "____2"})
    EXPECT_EQ(curves(usd, prim), 7U) << prim;
  EXPECT_TRUE(mentions(readFile(usd), {R"(name = "1 \"a\" \\ #")", "name = \"髭\""}));
  const std::string glb = exported(layered(more), {"a.glb"});
  for (const char* mesh : {"Body_2", "1 \"a\" \\ #", "毛"})
    EXPECT_EQ(readGlbMesh(glb, mesh).triangles, 7U * 9 * 2) << mesh;
}

}  // namespace
}  // namespace pelage
