#include <fmt/format.h>

#include <numbers>

#include "output/output_test.h"
#include "output/picture_files.h"
#include "output/readers.h"
#include "stage/stage.h"

namespace pelage {
namespace {

// A square of 100 units facing +Z, far from its origin, with U along X and V along Y.
constexpr std::string_view kSquare =
    "v 200 0 0\nv 300 0 0\nv 300 100 0\nv 200 100 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    "g a#b\nf 1/1 2/2 3/3\nf 1/1 3/3 4/4\n";
constexpr float kUnitsPerMetre = 50;

class Export : public OutputTest {
 protected:
  Scene square(const Assignments& more = {}) {
    return sceneWith(inputs_.write("square.obj", kSquare),
                     {"fur.count=500", "fur.length=0.2", "fur.collide=false", "wind.strength=8",
                      "model.rotation=0,40,0", "model.position=3,1,0"},
                     more);
  }

  Scene sheet(const Assignments& more) {
    constexpr int kSide = 47;
    std::string obj;
    for (int v = 0; v < kSide * kSide; ++v) {
      obj += fmt::format("v {} {} 0\n", (v % kSide) / 20.0, std::floor(v / double{kSide}) / 20);
      if (v % kSide == 0 || v < kSide) continue;
      obj += fmt::format("f {} {} {} {}\n", v - kSide, v - kSide + 1, v + 1, v);
    }
    return sceneWith(inputs_.write("sheet.obj", obj),
                     {"fur.count=0", "sway.amplitude=0.2", "sway.direction=0,0,1", "sway.speed=5",
                      "wind.strength=6"},
                     more);
  }

  std::string fadingMask() {
    std::vector<glm::u8vec4> pixels;
    for (int x = 0; x < 64; ++x) pixels.emplace_back(glm::u8vec3(std::max(0, x - 32) * 8), 255);
    return inputs_.write("mask.png", encodePng(pixels, {64, 1}, false));
  }

 private:
  TempFolder inputs_;
};

float farthest(const Points& a, const Points& b) {
  EXPECT_FALSE(a.empty());
  EXPECT_EQ(a.size(), b.size());
  float most = 0;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    const float distance = glm::distance(a[i], b[i]);
    if (std::isnan(distance)) return distance;
    most = std::max(most, distance);
  }
  return most;
}

Points ribbonCentres(const Points& edges) {
  Points centres;
  for (std::size_t i = 0; i + 1 < edges.size(); i += 2)
    centres.push_back(0.5f * (edges[i] + edges[i + 1]));
  return centres;
}

TEST_F(Export, HairIsTheViewInTheModelsOwnUnitsAndAxes) {
  const Scene scene = square();
  Stage stage(scene);
  stage.advance(0.31);
  const StrandData view = stage.readStrands(0, {});
  const HairFile hair = readHair(exported(scene, {"a.hair", 0.31}));
  ASSERT_EQ(hair.strands, 500U);
  ASSERT_EQ(hair.points.size(), view.points.size());
  for (std::size_t i = 0; i < hair.points.size(); ++i) {
    const glm::vec3 onStage = stage.stageFromModel(0) * glm::vec4(hair.points[i], 1);
    ASSERT_LT(glm::distance(onStage, glm::vec3(view.points[i])), 1e-4f);
    ASSERT_NEAR(hair.widths[i], kUnitsPerMetre * view.points[i].w, 1e-5);
    if (i % hair.pointsPerStrand != 0) continue;
    ASSERT_NEAR(hair.points[i].z, 0, 0.01);
    ASSERT_NEAR(hair.points[i].x, 250, 50.01);
    ASSERT_EQ(hair.colours[i], view.colours[i]);
  }
  const HairFile staged = readHair(exported(square({"export.space=stage"}), {"b.hair", 0.31}));
  EXPECT_LT(farthest(staged.points, {view.points.begin(), view.points.end()}), 1e-5f);
}

TEST_F(Export, ABandOfTheRampColoursThePointsThatItCrosses) {
  const HairFile hair = readHair(
      exported(square({"export.segments=8",
                       "fur.ramp=0 #ff0000, 0.3 #ff0000, 0.4 #0000ff, 0.6 #0000ff, 0.7 #ff0000"}),
               {"a.hair"}));
  for (const std::size_t point : {0, 4, 8}) {
    EXPECT_EQ(hair.colours.at(point).b > hair.colours.at(point).r, point == 4) << point;
  }
}

TEST_F(Export, AGroomWithNoBodyGivesLinesAndHasNoSurface) {
  const std::string groom = exported(square({"export.count=20"}), {"groom.hair"});
  const std::string obj = exported(sceneWith(groom, {}, {}), {"a.obj"});
  EXPECT_TRUE(mentions(readFile(obj), {"\nl 1 2"}));
  const Scene surface = sceneWith(groom, {"export.what=surface"}, {});
  EXPECT_TRUE(mentions(errorFrom([&] { exported(surface, {"b.obj"}); }), {"no body"}));
}

TEST_F(Export, UsdGlbAndObjHoldTheSameStrandsAndBody) {
  const Scene scene = square();
  const HairFile hair = readHair(exported(scene, {"a.hair"}));
  const Points body = readObj(exported(scene, {"a.obj"}), "v");
  EXPECT_LT(farthest(body, {{200, 0, 0}, {300, 0, 0}, {300, 100, 0}, {200, 100, 0}}), 1e-3f);
  EXPECT_LT(farthest(readObj(folder.path("a.obj"), "vn"), Points(4, {0, 0, 1})), 1e-3f);
  EXPECT_EQ(readObj(exported(square({"export.what=strands"}), {"b.obj"}), "v"), hair.points);

  const std::string usd = exported(scene, {"a.usda"});
  EXPECT_TRUE(
      mentions(readFile(usd).substr(0, 400), {"GroomAPI", "metersPerUnit", "upAxis", "linear"}));
  EXPECT_EQ(asPoints(readUsdArray(usd, {"Strands", "points"})), hair.points);
  EXPECT_EQ(readUsdArray(usd, {"widths"}), hair.widths);
  EXPECT_EQ(readUsdArray(usd, {"curveVertexCounts"}),
            std::vector<float>(500, hair.pointsPerStrand));
  EXPECT_EQ(asPoints(readUsdArray(usd, {"Body", "points"})), body);
  const std::vector<float> uvs = readUsdArray(usd, {"groom_root_uv"});
  for (std::size_t s = 0; s < hair.strands; ++s) {
    const glm::vec2 place =
        (glm::vec2(hair.points[s * hair.pointsPerStrand]) - glm::vec2(200, 0)) / 100.f;
    ASSERT_LT(glm::distance(place, {uvs.at(2 * s), uvs.at(2 * s + 1)}), 1e-3f);
  }

  const std::string glb = exported(scene, {"a.glb"});
  const GlbMesh fur = readGlbMesh(glb, "Fur");
  const Points edges = asPoints(fur.attributes.at("POSITION"));
  EXPECT_EQ(fur.triangles, 2 * hair.strands * (hair.pointsPerStrand - 1));
  EXPECT_LT(farthest(ribbonCentres(edges), hair.points), 1e-3f);
  for (std::size_t i = 0; i < hair.widths.size(); ++i) {
    ASSERT_NEAR(glm::distance(edges.at(2 * i), edges.at(2 * i + 1)), hair.widths[i], 2e-4);
  }
  EXPECT_EQ(asPoints(readGlbMesh(glb, "Body").attributes.at("POSITION")), body);
  EXPECT_EQ(readGlbMesh(exported(square({"export.body=false"}), {"b.glb"}), "Body").triangles, 0U);
}

TEST_F(Export, ACoatOfSeveralPiecesAndItsSubsetsAgree) {
  const auto hairOf = [&](const char* subset) {
    return readHair(
        exported(square({"fur.count=66000", "export.shape=simulated", subset}), {"a.hair"}));
  };
  const HairFile all = hairOf("export.count=0");
  ASSERT_EQ(all.strands, 66000U);
  EXPECT_EQ(all.pointsPerStrand, 4U);
  const HairFile some = hairOf("export.count=400");
  EXPECT_EQ(some.points, Points(all.points.begin(), all.points.begin() + 1600));
  int inOneQuarter = 0;
  for (std::size_t i = 0; i < some.points.size(); i += 4) {
    inOneQuarter += some.points[i].x < 250 && some.points[i].y < 50 ? 1 : 0;
  }
  EXPECT_NEAR(inOneQuarter, 100, 15);
}

TEST_F(Export, AMaskThatFadesToZeroExportsNoStrandWithoutLength) {
  for (const char* key : {"fur.mask=", "fur.length_map="}) {
    const HairFile hair =
        readHair(exported(square({"fur.count=3000", key + fadingMask()}), {"a.hair"}));
    ASSERT_GT(hair.strands, 1000U);
    for (std::size_t i = 0; i < hair.points.size(); ++i) {
      if (i % hair.pointsPerStrand == 0) continue;
      ASSERT_GT(glm::distance(hair.points[i], hair.points[i - 1]), 0);
    }
  }
  for (const char* bald : {"fur.count=0", "fur.length=0"}) {
    const std::string message = errorFrom([&] { exported(square({bald}), {"b.usda"}); });
    EXPECT_TRUE(mentions(message, {"b.usda", "no strands", "export.what=surface"}));
  }
  EXPECT_EQ(folder.names(), Assignments{"a.hair"});
}

TEST_F(Export, ARangeOfFramesIsTheSameInOneFileAndInMany) {
  const Scene scene = square({"export.segments=5"});
  exported(scene, {"f_%02d.hair", 0.2, 0.3, 10});
  const std::string usd = exported(scene, {"a.usda", 0.2, 0.3, 10});
  const GlbMesh glb = readGlbMesh(exported(scene, {"a.glb", 0.2, 0.3, 10}), "Fur");
  EXPECT_EQ(glb.times, (std::vector<float>{0, 0.1f, 0.2f}));
  const HairFile last = readHair(folder.path("f_02.hair"));
  EXPECT_EQ(last.pointsPerStrand, 6U);
  EXPECT_GT(farthest(last.points, readHair(folder.path("f_00.hair")).points), 0.01f);
  EXPECT_LT(farthest(last.points, readHair(exported(scene, {"a.hair", 0.4})).points), 1e-3f);
  EXPECT_EQ(asPoints(readUsdArray(usd, {"points.timeSamples", "  2:"})), last.points);
  EXPECT_LT(farthest(ribbonCentres(glb.keys.at(2)), last.points), 1e-3f);
}

TEST_F(Export, ACoatThatGrowsIsAsDrawnInEachFrameOfEachFormat) {
  const std::map<std::string, std::vector<Keyframe>> tracks = {
      {"fur.count", {{0, 0}, {0.1f, 9000}, {0.2f, 50}}},
      {"fur.length", {{0, 0.f}, {0.2f, 0.3f}}},
      {"fur.width", {{0, 0.001f}, {0.2f, 0.01f}}},
      {"fur.tip_lightness", {{0, 0.f}, {0.2f, 1.f}}}};
  for (const auto& [key, track] : tracks) {
    SCOPED_TRACE(key);
    Scene scene = square({"export.segments=3", "export.space=stage"});
    scene.keyframes[key] = track;
    exported(scene, {"f_%d.hair", 0, 0.3, 10});
    const std::string usd = exported(scene, {"a.usda", 0, 0.3, 10});
    const GlbMesh glb = readGlbMesh(exported(scene, {"a.glb", 0, 0.3, 10}), "Fur");
    Stage stage(scene);
    for (int frame = 0; frame < 3; ++frame, stage.advance(0.1)) {
      const HairFile hair = readHair(folder.path(fmt::format("f_{}.hair", frame)));
      const std::string sample = fmt::format("  {}:", frame);
      EXPECT_EQ(asPoints(readUsdArray(usd, {"points.timeSamples", sample})), hair.points);
      EXPECT_EQ(readUsdArray(usd, {"widths.timeSamples", sample}), hair.widths);
      EXPECT_EQ(readUsdArray(usd, {"curveVertexCounts.timeSamples", sample}).size(), hair.strands);

      Points shown;
      const Points& edges = glb.keys.at(frame);
      for (auto strand = edges.begin(); strand != edges.end(); strand += 8) {
        if (glm::distance(strand[0], strand[7]) < 1e-5f) continue;
        std::ranges::copy(ribbonCentres({strand, strand + 8}), std::back_inserter(shown));
      }
      if (frame == 0 && (key == "fur.count" || key == "fur.length")) {
        EXPECT_EQ(hair.strands + shown.size(), 0U);
        continue;
      }
      const StrandData view = stage.readStrands(0, {.segments = 3});
      EXPECT_LT(farthest(hair.points, {view.points.begin(), view.points.end()}), 1e-4f);
      EXPECT_LT(farthest(shown, hair.points), 1e-4f);
      EXPECT_EQ(hair.widths.at(0), view.points.at(0).w);
      EXPECT_LT(
          farthest(asPoints(readUsdArray(usd, {"displayColor.timeSamples", sample})), hair.colours),
          1e-3f);
    }
  }
}

TEST_F(Export, AStoppedSequenceKeepsItsFramesAndCarriesOnToTheSameBytes) {
  const Scene scene = square();
  exported(scene, {"whole_%d.hair", 0.1, 0.6, 10});
  ExportRequest request{folder.path("f_%d.hair"), 0.1, 0.6, 10};
  auto job = startExport(scene, loadAssets(scene), request);
  while (!isFile(folder.path("f_1.hair"))) ASSERT_TRUE(job->step());
  const FramesKept kept = job->stop();
  job.reset();
  ASSERT_LT(kept.written.end, 6);
  EXPECT_EQ(std::ssize(folder.names()), 6 + kept.written.end);
  request.frames = {kept.written.end, kept.end};
  finish(*startExport(scene, loadAssets(scene), request));
  for (int frame = 0; frame < 6; ++frame) {
    EXPECT_TRUE(readFile(folder.path(fmt::format("f_{}.hair", frame))) ==
                readFile(folder.path(fmt::format("whole_{}.hair", frame))));
  }
}

TEST_F(Export, VatReplacesOnlyTheCompanionsThatItWrote) {
  const Scene scene = sheet({"export.what=vat"});
  const auto refusal = [&] { return errorFrom([&] { exported(scene, {"a.glb", 0, {}, 4}); }); };
  for (const bool afterAnExport : {false, true}) {
    for (const char* name : {"a.json", "a_normal.exr", "a.shader"}) {
      const std::string earlier = afterAnExport ? readFile(folder.path(name)) : "";
      const std::string mine = folder.write(name, R"({"mine": true})");
      EXPECT_TRUE(mentions(refusal(), {name, "Move it"}));
      EXPECT_EQ(readFile(mine), R"({"mine": true})");
      std::filesystem::remove(mine);
      if (afterAnExport) folder.write(name, earlier);
    }
    EXPECT_EQ(refusal(), "");
  }
}

TEST_F(Export, ALateMomentUnderKeyframedRatesIsThePoseThatPlayingGives) {
  Scene scene =
      sceneWith("builtin:flag",
                {"fur.count=0", "model.subdivisions=4", "sway.amplitude=0.3", "sway.mask=u",
                 "sway.direction=0,0,1", "sway.wind=1", "export.space=stage"},
                {});
  scene.keyframes["sway.speed"] = {{0, 2.f}, {3, 7.f}};
  scene.keyframes["wind.strength"] = {{0, 2.f}, {3, 12.f}};
  scene.keyframes["model.spin"] = {{0, 0.f}, {5, 20.f}};
  Stage played(scene);
  played.advance(130);
  EXPECT_LT(
      farthest(readObj(exported(scene, {"a.obj", 130}), "v"), played.readSurface(0).positions),
      1e-3f);
}

TEST_F(Export, AtRestNothingMoves) {
  const Scene scene = square({"export.pose=rest", "sway.amplitude=0.2", "model.spin=90"});
  EXPECT_LT(farthest(readHair(exported(scene, {"a.hair"})).points,
                     readHair(exported(scene, {"b.hair", 0.4})).points),
            0.02f);
}

TEST_F(Export, AtRestKeyedSettingsHaveTheirValuesAtThatTime) {
  Scene scene = square({"export.pose=rest"});
  scene.keyframes["fur.count"] = {{0, 30}, {0.2, 70}};
  EXPECT_EQ(readHair(exported(scene, {"a.hair"})).strands, 30U);
  EXPECT_EQ(readHair(exported(scene, {"b.hair", 0.2})).strands, 70U);
}

TEST_F(Export, BothBakesReproduceAPlainSine) {
  const double period = 2 * std::numbers::pi / 5;
  const GlbMesh loop =
      readGlbMesh(exported(sheet({"export.what=loop"}), {"a.glb", 0, {}, 8}), "Body");
  exported(sheet({"export.what=vat"}), {"-b \"毛\" $(x).glb", 0, {}, 8});
  const std::vector<VatFrame> vat = decodeVat(folder.path("-b \"毛\" $(x).json"));
  ASSERT_EQ(vat.size(), 10U);
  ASSERT_GT(vat[0].positions.size(), 2048U) << "a frame should take several rows";
  ASSERT_EQ(loop.times.size(), 11U);
  EXPECT_NEAR(loop.times.back(), period, 1e-6);
  EXPECT_EQ(loop.keys.back(), loop.keys.front());
  EXPECT_GT(farthest(loop.keys[0], loop.keys[5]), 0.1f);
  for (const std::size_t frame : {0, 3, 9}) {
    const std::string obj = exported(sheet({}), {"a.obj", loop.times[frame]});
    EXPECT_LT(farthest(loop.keys[frame], readObj(obj, "v")), 2e-4f);
    EXPECT_LT(farthest(vat[frame].positions, readObj(obj, "v")), 2e-4f);
    EXPECT_LT(farthest(vat[frame].normals, readObj(obj, "vn")), 5e-3f);
  }
  for (const char* decoder : {"-b \"毛\" $(x).gdshader", "-b \"毛\" $(x).shader"}) {
    EXPECT_EQ(readFile(folder.path(decoder)).find('@'), std::string::npos);
  }
}

TEST_F(Export, ALoopWithNoiseAndGustsHasNoJoin) {
  const Scene scene = sheet({"export.what=loop", "sway.noise=1", "sway.wind=1", "sway.ripple=0.3",
                             "sway.lean=1", "wind.gusts=1"});
  std::vector<Points> keys = readGlbMesh(exported(scene, {"a.glb"}), "Body").keys;
  keys.pop_back();
  const std::size_t count = keys.size();
  // How sharply the motion changes at a frame, which a jump in position or in speed would show.
  const auto kink = [&](std::size_t frame) {
    Points midway = keys[(frame + count - 1) % count];
    for (std::size_t v = 0; v < midway.size(); ++v)
      midway[v] = 0.5f * (midway[v] + keys[(frame + 1) % count][v]);
    return farthest(midway, keys[frame]);
  };
  float usual = 0;
  for (std::size_t frame = count / 2 + 2; frame + 2 < count; ++frame)
    usual = std::max(usual, kink(frame));
  for (std::size_t frame = 0; frame < count; ++frame) ASSERT_LT(kink(frame), 1.5f * usual) << frame;
}

TEST_F(Export, AFullDiskOrACancelSparesTheOldFiles) {
  const Assignments names = {"a.glb", "a.hair", "a.usda"};
  const Scene scene = square();
  for (const std::string& name : names) {
    const std::string old = folder.write(name, "old");
    const std::string message = errorFrom([&] {
      const FullDisk full(10'000);
      exported(scene, {name});
    });
    EXPECT_TRUE(mentions(message, {name, "space"}));
    {
      const auto cancelled = startExport(scene, loadAssets(scene), {old});
      ASSERT_TRUE(cancelled->step() && cancelled->step());
    }
    EXPECT_EQ(readFile(old), "old");
  }
  EXPECT_EQ(folder.names(), names);
}

TEST_F(Export, RefusesWhatCannotBeDone) {
  const auto refusal = [&](const Scene& scene, const ExportRequest& request) {
    return errorFrom([&] { exported(scene, request); });
  };
  EXPECT_TRUE(mentions(refusal(square(), {"a.fbx"}), {"a.fbx", ".usda"}));
  EXPECT_TRUE(mentions(refusal(square({"export.what=surface"}), {"a.hair"}), {"surface", ".obj"}));
  EXPECT_TRUE(mentions(refusal(square(), {"a.hair", 0, 1}), {"%04d"}));
  EXPECT_TRUE(mentions(refusal(square({"export.what=loop"}), {"a.glb"}), {"sway.amplitude"}));
  EXPECT_TRUE(mentions(refusal(sheet({"export.what=loop"}), {"a.glb", 0, 60}), {"morph targets"}));
  EXPECT_TRUE(mentions(refusal(square({"fur.count=9000"}), {"a.glb", 0, 33}), {"export.count"}));
  EXPECT_TRUE(mentions(refusal(square(), {"no/a.hair"}), {"no/a.hair", "folder"}));
  EXPECT_TRUE(folder.names().empty());
}

}  // namespace
}  // namespace pelage
