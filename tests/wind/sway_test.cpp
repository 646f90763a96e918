// The sway material, by the vertices that the real shader captures.
#include <random>

#include "support/test_files.h"
#include "support/tga.h"
#include "sway_scenes.h"

namespace pelage {
namespace {

using SwayMaterial = GpuTest;

constexpr const char* kFlag = "builtin:flag";
constexpr float kClose = 2e-5f;  // m

Keys askew() {
  return {"model.rotation=20,50,-15", "model.scale=1.5,0.6,2", "model.position=3,1,-2"};
}

// A constant offset of amplitude · mask toward +Z.
Keys maskAsOffset() {
  return {"sway.amplitude=1", "sway.speed=1.5707963", "sway.frequency=0", "sway.direction=0,0,1"};
}

// Degrees between the captured normals and those of the captured triangles, away from the border.
float normalError(const Swaying& s) {
  std::vector<glm::vec3> sums(s.size(), glm::vec3(0));
  std::vector<int> uses(s.size());
  for (const glm::uvec3 t : s.model->triangles) {
    const std::vector<glm::vec3>& p = s.now.positions;
    for (int i = 0; i < 3; ++i) {
      sums[t[i]] += glm::cross(p[t.y] - p[t.x], p[t.z] - p[t.x]);
      ++uses[t[i]];
    }
  }
  return s.worst([&](std::size_t v) {
    const float cosine = glm::dot(glm::normalize(sums[v]), s.now.normals[v]);
    return uses[v] == 6 ? glm::degrees(std::acos(std::min(cosine, 1.f))) : 0;
  });
}

// The largest share by which a run of vertices changes length. Run r is r·next + i·step.
float stretch(const Swaying& s, std::size_t runs, std::size_t next, std::size_t links,
              std::size_t step) {
  float most = 0;
  for (std::size_t run = 0; run < runs; ++run) {
    const auto length = [&](const SurfaceData& data) {
      float sum = 0;
      for (std::size_t i = 0, v = run * next; i < links; ++i, v += step) {
        sum += glm::distance(data.positions[v], data.positions[v + step]);
      }
      return sum;
    };
    most = std::max(most, std::abs(length(s.now) / length(s.rest) - 1));
  }
  return most;
}

TEST_F(SwayMaterial, IsTheFormulaInWorldSpace) {
  const Swaying s(lone(kFlag, plainFlag() + askew() +
                                  Keys{"sway.direction=0,3,4", "sway.wave_direction=0.6,0,0.8"}),
                  1.3);
  EXPECT_LT(s.worst([&](std::size_t v) {
    const float wave = std::sin(3 * 1.3f - 4 * glm::dot(s.rest.positions[v], {0.6f, 0, 0.8f}));
    return glm::distance(s.offset(v),
                         0.2f * s.model->vertices[v].uv.x * glm::vec3(0, 0.6f, 0.8f) * wave);
  }),
            kClose);
}

TEST_F(SwayMaterial, IsTheFormulaInObjectSpace) {
  const Scene scene = lone(kFlag, plainFlag() + askew() + Keys{"sway.space=object"});
  const glm::mat3 stageFromObject(Stage(scene).stageFromModel(0));
  const Swaying s(scene, 0.7);
  EXPECT_LT(s.worst([&](std::size_t v) {
    const Vertex& vertex = s.model->vertices[v];
    const float lift = 0.2f * vertex.uv.x * std::sin(3 * 0.7f - 4 * vertex.position.x);
    return glm::distance(s.offset(v), stageFromObject * glm::vec3(0, 0, lift));
  }),
            kClose);
}

TEST_F(SwayMaterial, IsTheFormulaOnACentredModelWithItsRefinementsOff) {
  const Keys keys{"sway.space=object", "model.centre=true", "sway.falloff=2",
                  "sway.keep_length=true", "sway.refine=false"};
  const Swaying s(lone(kFlag, plainFlag() + refinements() + keys), 0.7);
  EXPECT_LT(s.worst([&](std::size_t v) {
    const Vertex& vertex = s.model->vertices[v];
    const float lift = 0.2f * vertex.uv.x * std::sin(3 * 0.7f - 4 * vertex.position.x);
    return glm::distance(s.offset(v), glm::vec3(0, 0, lift));
  }),
            kClose);
}

TEST_F(SwayMaterial, TakesItsPhaseFromTheObjectsOrigin) {
  const Swaying s(lone(kFlag, plainFlag() + askew() + Keys{"sway.phase=origin", "sway.mask=none"}),
                  1);
  EXPECT_LT(s.worst([&](std::size_t v) {
    return std::abs(s.offset(v).z - 0.2f * std::sin(3.f - 4 * 3));
  }),
            kClose);
}

TEST_F(SwayMaterial, ReadsEachMask) {
  const TempFolder folder;
  const std::string ramp =
      folder.write("ramp.tga", greyImage({256, 1}, [](int x, int) { return 255 - x; }));
  const auto expectMask = [](const char* model, const Keys& keys, float (*mask)(const Vertex&),
                             float within = kClose) {
    const Swaying s(lone(model, maskAsOffset() + keys), 1);
    EXPECT_LT(s.worst([&](std::size_t v) {
      return std::abs(s.offset(v).z - mask(s.model->vertices[v]));
    }),
              within)
        << keys.back();
  };
  expectMask(kFlag, {"sway.mask=v"}, [](const Vertex& v) { return v.uv.y; });
  expectMask(kFlag, askew() + Keys{"sway.mask=height"}, [](const Vertex& v) { return 1 - v.uv.y; });
  expectMask(kFlag, {"sway.mask=u", "sway.invert=true", "sway.falloff=2"},
             [](const Vertex& v) { return (1 - v.uv.x) * (1 - v.uv.x); });
  expectMask(
      kFlag, {"sway.texture=" + ramp, "sway.mask=texture"},
      [](const Vertex& v) { return 1 - v.uv.x; }, 0.003f);
  expectMask("builtin:tuft", {"sway.mask=red"}, [](const Vertex& v) { return v.colour.r; });
  expectMask("builtin:tuft", {"sway.mask=green"}, [](const Vertex& v) { return v.colour.g; });
  expectMask("builtin:tuft", {"sway.mask=blue"}, [](const Vertex& v) { return v.colour.b; });
  expectMask("builtin:water", {"sway.mask=alpha"}, [](const Vertex& v) { return v.colour.a; });
}

TEST_F(SwayMaterial, TheHeightMaskLeavesALevelSheetFree) {
  const TempFolder folder;
  const std::string sheet = folder.write("a.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
  const Swaying s(lone(sheet.c_str(), maskAsOffset() + Keys{"sway.mask=height"}), 1);
  EXPECT_LT(s.worst([&](std::size_t v) { return std::abs(s.offset(v).z - 1); }), kClose);
}

TEST_F(SwayMaterial, NeverMovesAPinnedVertex) {
  for (const double time : {0.0, 0.37, 11.9}) {
    const Swaying flag(sceneWith(openScene("flag"), askew()), time);
    EXPECT_EQ(flag.worst([&](std::size_t v) {
      return flag.model->vertices[v].uv.x == 0 ? glm::length(flag.offset(v)) : 0;
    }),
              0);
    EXPECT_GT(farthestApart(flag.rest, flag.now), 0.1);
  }
}

TEST_F(SwayMaterial, HoldsTheTrunkStillAndMovesLeavesMoreThanBoughs) {
  const Swaying s(openScene("tree"), 2);
  const std::uint32_t firstLeaf = s.model->triangles[s.model->parts[1].firstTriangle].x;
  glm::vec2 wood(0), leaves(0);  // sum and count
  for (std::size_t v = 0; v < s.size(); ++v) {
    if (glm::length(s.rest.positions[v]) < 1.5f) {
      ASSERT_EQ(s.offset(v), glm::vec3(0));
    }
    (v < firstLeaf ? wood : leaves) += glm::vec2(glm::length(s.offset(v)), 1);
  }
  EXPECT_GT(wood.x / wood.y, 0.01);
  EXPECT_GT(leaves.x / leaves.y, 2 * wood.x / wood.y);
}

TEST_F(SwayMaterial, NormalsAreWithinTwoDegreesOfTheDeformedSurfaces) {
  const Keys fine = plainFlag() + Keys{"model.subdivisions=192"};
  const std::vector<Scene> scenes{
      lone(kFlag, fine),
      lone(kFlag, fine + askew() + Keys{"sway.falloff=2", "sway.mask=height"}),
      lone(kFlag, fine + askew() + refinements() + Keys{"sway.space=object"}),
      lone(kFlag, fine + Keys{"model.position=100,0,-80"}),
      lone("builtin:icosphere",
           {"sway.along=normal", "sway.mask=none", "sway.amplitude=0.05", "sway.frequency=6"}),
      sceneWith(openScene("flag"), {"model.subdivisions=320"})};
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    const float error = normalError(Swaying(scenes[i], 0.9));
    RecordProperty(fmt::format("degrees{}", i), fmt::format("{}", error));
    EXPECT_LT(error, 2) << "scene " << i;
  }
}

TEST_F(SwayMaterial, CanKeepStaleNormals) {
  const Swaying s(lone(kFlag, plainFlag() + Keys{"sway.normals=false"}), 0.9);
  EXPECT_LT(
      s.worst([&](std::size_t v) { return glm::distance(s.now.normals[v], s.rest.normals[v]); }),
      1e-4);
  EXPECT_GT(normalError(s), 20);
}

TEST_F(SwayMaterial, InflatesAFlatShadedCubeWithoutGaps) {
  const TempFolder folder;
  const std::string cube =
      folder.write("cube.obj",
                   "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"
                   "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
  const Swaying s(lone(cube, maskAsOffset() + Keys{"sway.along=normal", "sway.mask=none"}), 1);
  ASSERT_EQ(s.size(), 24U);
  EXPECT_LT(s.worst([&](std::size_t v) {
    return glm::distance(s.offset(v), glm::normalize(s.rest.positions[v] - 1.f));
  }),
            1e-3);
}

TEST_F(SwayMaterial, BoundsAreTightRoundThePlainWave) {
  for (const char* keep : {"sway.keep_length=false", "sway.keep_length=true"}) {
    const Swaying s(lone(kFlag, plainFlag() + Keys{keep}), 0);
    EXPECT_LT(glm::distance(s.bounds.min, {0, -4 / 3.f, -0.2f}), 1e-3);
    EXPECT_LT(glm::distance(s.bounds.max, {2, 0, 0.2f}), 1e-3);
  }
}

TEST_F(SwayMaterial, BoundsHoldEveryVertexWhateverTheSettings) {
  std::mt19937 random(4);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a test must repeat
  const std::vector<std::pair<std::string, Keys>> choices{
      {"sway.amplitude", {"0.01", "0.5", "10"}},
      {"sway.frequency", {"0", "4", "200"}},
      {"sway.direction", {"auto", "0,0,0", "0,1,0", "1,-2,3"}},
      {"sway.wave_direction", {"auto", "0,0,0", "0,1,0", "0,0,1"}},
      {"sway.mask", {"u", "height", "red", "none"}},
      {"sway.invert", {"true", "false"}},
      {"sway.falloff", {"0.1", "1", "8"}},
      {"sway.space", {"object", "world"}},
      {"sway.along", {"vector", "normal"}},
      {"sway.noise", {"0", "1"}},
      {"sway.wind", {"0", "1"}},
      {"sway.lean", {"0", "20"}},
      {"sway.sag", {"0", "50"}},
      {"sway.ripple", {"0", "1"}},
      {"sway.keep_length", {"true", "false"}},
      {"sway.add_position", {"true", "true", "false"}},
      {"wind.strength", {"0", "5", "60"}},
      {"wind.direction", {"0", "130"}},
      {"model.scale", {"1,1,1", "-2,0.3,1"}},
      {"model.rotation", {"0,0,0", "30,70,10"}}};
  for (const char* model : {kFlag, "builtin:tuft"}) {
    Stage stage(lone(model, {"model.subdivisions=12"}));
    for (int trial = 0; trial < 150; ++trial) {
      Keys keys;
      for (const auto& [key, values] : choices)
        keys.push_back(key + "=" + values[random() % values.size()]);
      stage.update(sceneWith(stage.scene(), keys));
      stage.advance(0.13);
      const Bounds box = stage.bounds(0).grown(1e-4f * stage.bounds(0).radius());
      for (const glm::vec3 p : stage.readSurface(0).positions) {
        ASSERT_EQ(p, glm::clamp(p, box.min, box.max)) << testing::PrintToString(keys);
      }
    }
  }
}

TEST_F(SwayMaterial, TurnedAndScaledCopiesLeanAlikeInWorldSpace) {
  const Keys lean{"sway.amplitude=0.1", "sway.speed=0", "sway.frequency=0",
                  "sway.lean=2",        "sway.mask=v",  "wind.direction=90"};
  const auto error = [&](const Keys& keys) {
    const Swaying s(lone("builtin:tuft", lean + keys), 1);
    return s.worst([&](std::size_t v) {
      return glm::distance(s.offset(v), glm::vec3(0, 0, -0.2f) * s.model->vertices[v].uv.y);
    });
  };
  EXPECT_LT(error({}), kClose);
  EXPECT_LT(error(askew()), kClose);
  EXPECT_LT(error({"model.scale=-1,3,0.2", "model.rotation=0,200,0"}), kClose);
  EXPECT_GT(error(askew() + Keys{"sway.space=object"}), 0.1);
}

TEST_F(SwayMaterial, CrestsTravelDownwind) {
  for (const int way : {1, -1}) {
    const Scene scene =
        lone(kFlag, plainFlag() + Keys{"sway.mask=none", "sway.wave_direction=auto",
                                       way > 0 ? "wind.direction=0" : "wind.direction=180"});
    // At 3/4 m/s, a crest crosses four cells of 1/32 m in 1/6 s.
    const Swaying before(scene, 1);
    const Swaying after(scene, 1 + 1 / 6.0);
    for (int v = 4; v <= 60; ++v)
      EXPECT_NEAR(after.offset(v + 4 * way).z, before.offset(v).z, kClose);
  }
}

TEST_F(SwayMaterial, ChangingTheSpeedMovesNothing) {
  Stage stage(lone(kFlag, plainFlag() + refinements()));
  stage.advance(20);
  const SurfaceData before = stage.readSurface(0);
  stage.update(sceneWith(stage.scene(), {"sway.speed=11"}));
  EXPECT_LT(farthestApart(before, stage.readSurface(0)), kClose);
}

TEST_F(SwayMaterial, IsAsSmoothAfterTenHours) {
  Stage stage(lone(kFlag, plainFlag()));
  stage.seek(36000);
  const std::size_t corner = 64;  // at x = 2
  for (int frame = 1; frame <= 400; ++frame) {
    stage.advance(1 / 144.0);
    const double expected = 0.2 * std::sin(3 * (36000 + frame / 144.0) - 8);
    ASSERT_NEAR(stage.readSurface(0).positions[corner].z, expected, kClose);
  }
}

TEST_F(SwayMaterial, BladesKeepTheirLength) {
  const auto blades = [](const char* keep) {
    float most = 0;
    for (const double time : {0.2, 0.7, 1.2, 1.7}) {
      const Swaying s(sceneWith(openScene("tufts"), {keep}), time);
      most = std::max(most, stretch(s, s.size() / 14, 14, 6, 2));
    }
    return most;
  };
  EXPECT_LT(blades("sway.keep_length=true"), 0.02);
  EXPECT_GT(blades("sway.keep_length=false"), 0.2);
}

TEST_F(SwayMaterial, ClothKeepsItsLength) {
  const auto rows = [](const Keys& keys) {
    const Swaying s(sceneWith(openScene("flag"), keys + Keys{"model.subdivisions=96"}), 1.1);
    return stretch(s, s.size() / 97, 97, 96, 1);
  };
  EXPECT_LT(rows({}), 0.03);
  EXPECT_LT(rows({"wind.strength=0"}), 0.02);
  EXPECT_GT(rows({"sway.keep_length=false"}), 0.1);
}

TEST_F(SwayMaterial, StandsStillWhileTheClockDoes) {
  Stage stage(lone(kFlag, plainFlag() + refinements()));
  stage.advance(0.51);
  const SurfaceData before = stage.readSurface(0);
  stage.advance(0);
  stage.update(stage.scene());
  EXPECT_EQ(farthestApart(before, stage.readSurface(0)), 0);
}

TEST_F(SwayMaterial, IsTheSameHoweverTimeIsDivided) {
  const Scene scene = lone(kFlag, plainFlag() + refinements());
  Stage stage(scene);
  for (int frame = 0; frame < 50; ++frame) stage.advance(1 / 24.0);
  EXPECT_LT(farthestApart(stage.readSurface(0), Swaying(scene, 50 / 24.0).now), kClose);
}

TEST_F(SwayMaterial, SubdividesLiveFromFourVertices) {
  Stage stage(lone(kFlag, plainFlag() + Keys{"model.subdivisions=1"}));
  stage.advance(1);
  const SurfaceData coarse = stage.readSurface(0);
  ASSERT_EQ(coarse.positions.size(), 4U);
  const Scene finer = sceneWith(stage.scene(), {"model.subdivisions=30"});
  stage.update(finer, loadAssets(finer, stage.assets()));
  const SurfaceData fine = stage.readSurface(0);
  EXPECT_EQ(fine.positions.size(), 31U * 21U);
  EXPECT_LT(glm::distance(fine.positions.back(), coarse.positions.back()), kClose);
}

TEST_F(SwayMaterial, FloatsABuoyOnTheSea) {
  const Scene scene =
      sceneWith(openScene("water"), {"model.subdivisions=64", "object.buoy.model.position=0,0,0"});
  for (const double time : {0.5, 1.5}) {
    const Swaying sea(scene, time);
    EXPECT_NEAR(Swaying(scene, time, 1).offset(0).y, sea.offset(sea.size() / 2).y, 1e-4);
  }
}

}  // namespace
}  // namespace pelage
