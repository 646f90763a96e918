// Exports are read back by the glTF loader, which shares no code with their writers.

#include <random>

#include "model/animator.h"
#include "model/material.h"
#include "output/export/gltf.h"
#include "output/output_test.h"
#include "output/readers.h"
#include "support/figure.h"

namespace pelage {
namespace {

using Path = Channel::Path;

std::string writeRigged(const TempFolder& folder, const Model& model,
                        const glm::mat4& exportFromModel = glm::mat4(1)) {
  ExportContents contents{.path = folder.path("rigged.glb"),
                          .model = std::make_shared<Model>(model)};
  contents.rig = std::make_shared<ExportRig>(model, restPose(model), exportFromModel);
  AtomicFile file(contents.path);
  Gltf gltf(contents, file);
  gltf.addBody({});
  gltf.write();
  file.commit();
  return contents.path;
}

// Of the part of that name, or of all.
Points posedAt(const Model& model, double time, const std::string& part = "") {
  const Points all = posedPositions(model, Animator(model, {}).poseAt(time));
  Points points;
  for (const Part& own : model.parts) {
    for (std::uint32_t t = 0; t < own.triangleCount && (part.empty() || own.name == part); ++t) {
      for (int i = 0; i < 3; ++i) points.push_back(all[model.triangles[own.firstTriangle + t][i]]);
    }
  }
  return points;
}

// The greatest distance from one of `points` to the nearest of `others`.
float gapBetween(const Points& points, const Points& others) {
  EXPECT_FALSE(points.empty());
  float most = 0;
  for (std::size_t i = 0; i < points.size(); i += points.size() / 200 + 1) {
    float least = HUGE_VALF;
    for (const glm::vec3 other : others) least = std::min(least, glm::distance(points[i], other));
    most = std::max(most, least);
  }
  return most;
}

// Three parts on a tree of six nodes, each with a bind space, joints and morphs of its own.
Model randomRig(unsigned seed) {
  std::mt19937 random(seed);
  const auto number = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
  const auto vector = [&] { return glm::vec3{number(), number(), number()}; };
  const auto turn = [&] { return glm::normalize(glm::quat{number(), vector()}); };
  constexpr std::uint32_t kNodes = 6;
  Model model{
      .influenceStart = {0}, .morphStart = {0}, .clips = {{"Move", 1}}, .skinJointCount = 1};
  for (std::uint32_t n = 0; n < kNodes; ++n) {
    model.nodes.push_back({fmt::format("n{}", n), static_cast<int>(random() % (n + 1)) - 1,
                           vector(), turn(), 1.f + 0.5f * vector()});
    const glm::quat to = turn();
    model.clips[0].channels.push_back({n,
                                       Path::Rotation,
                                       Channel::Interpolation::Linear,
                                       {0, 0.9f},
                                       {0, 0, 0, 1, to.x, to.y, to.z, to.w}});
    model.clips[0].channels.push_back({n,
                                       Path::Translation,
                                       Channel::Interpolation::Step,
                                       {0.2f, 0.6f},
                                       {0, 1, 0, number(), 0, 0}});
  }
  for (std::uint32_t part = 0; part < 3; ++part) {
    const std::uint32_t joints = 1 + random() % kNodes;
    const auto first = static_cast<std::uint32_t>(model.joints.size());
    for (std::uint32_t j = 0; j < joints; ++j) {
      model.joints.push_back(
          {(part + j) % kNodes, glm::translate(glm::mat4_cast(turn()), vector())});
    }
    model.nodes[part].firstMorph = part;
    model.nodes[part].morphCount = 1;
    model.morphWeights.push_back(number());
    if (part > 0)
      model.clips[0].channels.push_back(
          {part, Path::Weights, Channel::Interpolation::Linear, {0, 0.4f * part}, {0, 1}});
    for (int v = 0; v < 3; ++v) {
      model.vertices.push_back({vector()});
      for (std::uint32_t j = 0; j < joints; ++j)
        model.influences.push_back({first + j, 1.f / joints});
      model.influenceStart.push_back(model.influences.size());
      if (v > 0) model.morphs.push_back({vector(), part});
      model.morphStart.push_back(model.morphs.size());
    }
    model.triangles.push_back(3 * part + glm::uvec3(0, 1, 2));
  }
  return finishModel(model);
}

TEST(ExportedRig, MovesAsItsModelDoesWhateverItsSkinsAndUnits) {
  const TempFolder folder;
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const Model model = randomRig(seed);
    const float unit = seed % 2 == 0 ? 1 : 0.01f;
    const glm::mat4 matrix = glm::rotate(glm::mat4(glm::mat3(unit)), seed % 3 * 1.f, {1, 0, 0});
    const Model again = loadModel(writeRigged(folder, model, matrix));
    ASSERT_EQ(again.clips.size(), 1);
    EXPECT_FLOAT_EQ(again.clips[0].duration, 1);
    for (const double time : {0.1, 0.5, 0.95}) {
      Points meant = posedAt(model, time);
      for (glm::vec3& point : meant) point = matrix * glm::vec4(point, 1);
      ASSERT_LT(gapBetween(meant, posedAt(again, time)), 2e-3f * unit);
    }
  }
}

// A ball of radius 1, as model.size leaves it. Its upper half bends over, and a morph shifts it
// all.
class GameExport : public OutputTest {
 protected:
  Scene ball(const Assignments& more = {}) {
    const Shape shape = Shape::ball({0, 0, 0}, {1, 1, 1});
    Model model{.influenceStart = {0},
                .morphStart = {0},
                .morphWeights = {0},
                .morphNames = {"Shift"},
                .materials = {{.name = "Hide", .baseColour = {0.5f, 0.2f, 0.1f, 1}}},
                .nodes = {{.name = "Hips", .morphCount = 1}, {"Neck", 0}},
                .joints = {{0}, {1}},
                .skinJointCount = 2};
    model.clips = {
        {"Bend",
         2,
         {{1,
           Path::Rotation,
           Channel::Interpolation::Linear,
           {0, 2},
           {0, 0, 0, 1, 0.6f, 0, 0, 0.8f}},
          {0, Path::Weights, Channel::Interpolation::Linear, {0, 2}, {0, 1}}}},
        {"Hop",
         1,
         {{0, Path::Translation, Channel::Interpolation::Linear, {0, 1}, {0, 0, 0, 0, 1, 0}}}}};
    for (const glm::vec3 point : shape.points) {
      const float upper = glm::smoothstep(-0.6f, 0.6f, point.y);
      model.vertices.push_back({point, point});
      model.influences.insert(model.influences.end(), {{0, 1 - upper}, {1, upper}});
      model.influenceStart.push_back(model.influences.size());
      model.morphs.push_back({{3, 0, 0}});
      model.morphStart.push_back(model.morphs.size());
    }
    for (const glm::uvec4 q : shape.quads)
      model.triangles.insert(model.triangles.end(), {{q.x, q.y, q.z}, {q.x, q.z, q.w}});
    source = finishModel(model);
    return sceneWith(
        writeRigged(inputs, source),
        {"export.what=game", "export.triangles=6000", "fur.count=8000", "fur.width=0.02",
         "fur.length=0.3", "fur.guard=0", "fur.frizz=0", "fur.clump=0", "fur.tuft=0", "fur.lean=60",
         "fur.fit=0", "fur.collide=false", "fur.colouring=surface"},
        more);
  }

  static std::size_t furTriangles(const Model& model) {
    std::size_t count = 0;
    for (const Part& part : model.parts) count += part.name == "Body" ? 0 : part.triangleCount;
    return count;
  }
  static std::size_t partsNamed(const Model& model, const std::string& name) {
    return std::ranges::count(model.parts, name, &Part::name);
  }
  // The mean of what is not cut away.
  static glm::vec3 colourOf(const Model& model, const std::string& name) {
    glm::vec4 sum(0);
    for (const Part& part : model.parts) {
      for (std::uint32_t t = 0; t < part.triangleCount && part.name == name; ++t) {
        const MaterialPoint point{model,
                                  model.materials[part.material],
                                  model.triangles[part.firstTriangle + t],
                                  {0.3f, 0.3f}};
        if (!isHole(point)) sum += glm::vec4(glm::vec3(surfaceColour(point)), 1);
      }
    }
    return glm::vec3(sum) / sum.w;
  }

  TempFolder inputs;
  Model source;
};

TEST_F(GameExport, CardsAndShellsFollowTheSkinThroughItsClipAndMorph) {
  for (const char* style : {"export.style=cards", "export.style=shells"}) {
    SCOPED_TRACE(style);
    const Model model = loadModel(exported(ball({style}), {"a.glb"}));
    ASSERT_EQ(model.clips.size(), 2);
    EXPECT_EQ(model.clips[1].name, "Hop");
    EXPECT_EQ(model.morphNames.at(0), "Shift");
    EXPECT_EQ(model.skinJointCount, 2);
    EXPECT_LE(furTriangles(model), 6000);
    EXPECT_GT(furTriangles(model), 3000);
    for (const double time : {0.0, 1.9}) {
      const Points body = posedAt(model, time, "Body");
      const Points fur = posedAt(model, time, "Fur");
      EXPECT_LT(gapBetween(posedAt(source, time), body), 1e-3f);
      EXPECT_LT(gapBetween(fur, body), 0.7f) << "fur has left the body";
      EXPECT_LT(gapBetween(body, fur), 0.25f) << "the body has a bare patch";
      EXPECT_GT(boundsOf(fur).size().x, boundsOf(body).size().x + 0.1f);
    }
  }
}

TEST_F(GameExport, FurIsCutOutAndHasTheCoatsColourAndNormals) {
  for (const char* style : {"export.style=cards", "export.style=shells"}) {
    SCOPED_TRACE(style);
    const std::string path = exported(ball({style, "fur.tip_lightness=0"}), {"a.glb"});
    const Model model = loadModel(path);
    const Material& material =
        model.materials[std::ranges::find(model.parts, "Fur", &Part::name)->material];
    EXPECT_GT(material.alphaCutoff, 0);
    EXPECT_GE(material.normalMap.image, 0);
    EXPECT_FALSE(material.doubleSided) << "its back would be lit from within";
    EXPECT_LT(glm::distance(colourOf(model, "Fur"), 0.85f * glm::vec3(0.5f, 0.2f, 0.1f)), 0.08f);

    const GlbMesh fur = readGlbMesh(path, "Fur");
    const Points positions = asPoints(fur.attributes.at("POSITION"));
    const Points normals = asPoints(fur.attributes.at("NORMAL"));
    const std::vector<float>& alongs = fur.attributes.at("TEXCOORD_1");
    for (std::size_t v = 0; v < positions.size(); ++v) {
      ASSERT_GT(glm::dot(normals[v], glm::normalize(positions[v])), 0.7f);
      ASSERT_NEAR(alongs[2 * v], 0.3f * alongs[2 * v + 1], 0.25f * alongs[2 * v + 1] + 1e-6f);
      ASSERT_LT(glm::length(positions[v]), 1.1f + 1.2f * alongs[2 * v]);
    }
  }
}

TEST_F(GameExport, EachLayerGetsTheStyleThatSuitsItWithinOneBudget) {
  const Model model =
      loadModel(exported(ball({"fur.length=0.08", "layer.mane.fur.count=3000",
                               "layer.mane.fur.length=0.8", "layer.mane.fur.collide=false",
                               "layer.whiskers.fur.count=12", "layer.whiskers.fur.length=0.5"}),
                         {"a.glb"}));
  EXPECT_GE(partsNamed(model, "coat"), 3) << "a part for each shell";
  EXPECT_EQ(partsNamed(model, "mane"), 1);
  EXPECT_GE(posedAt(model, 0, "whiskers").size(), 12 * 4 * 3) << "a card for each";
  EXPECT_LE(furTriangles(model), 6000);
}

TEST_F(GameExport, FurOfAnotherColourHidesTheSkin) {
  const Assignments blue = {"export.style=cards", "fur.colouring=gradient",
                            "fur.root_colour=#0000ff", "fur.tip_colour=#0000ff"};
  const Model model = loadModel(exported(ball(blue), {"a.glb"}));
  EXPECT_GT(colourOf(model, "Fur_undercoat").b, 0.5f);
  EXPECT_LE(furTriangles(model), 6000);
  EXPECT_EQ(
      partsNamed(loadModel(exported(ball({"export.style=cards"}), {"b.glb"})), "Fur_undercoat"), 0);
}

TEST_F(GameExport, IsInMetresWithYUpAndIsTheSameEachTime) {
  const Scene scene = ball({"model.up=z", "export.unit=0.01"});
  const std::string path = exported(scene, {"a.glb"});
  Points meant = posedAt(source, 1);
  for (glm::vec3& p : meant) p = 0.01f * glm::vec3(p.x, p.z, -p.y);
  EXPECT_LT(gapBetween(meant, posedAt(loadModel(path), 1, "Body")), 1e-5f);
  EXPECT_TRUE(readFile(path) == readFile(exported(scene, {"b.glb"})));
}

TEST_F(GameExport, AModelWithNoRigGetsNoSkin) {
  const Model model = loadModel(exported(smallBall({"export.what=game"}), {"a.glb"}));
  EXPECT_EQ(model.skinJointCount, 0);
  EXPECT_GT(furTriangles(model), 0);
}

TEST_F(GameExport, RefusesARangeOfFramesAndOtherFormats) {
  const auto refusal = [&](ExportRequest request) {
    return errorFrom([&] { exported(ball(), request); });
  };
  EXPECT_TRUE(mentions(refusal({"a.glb", 0, 2}), {"a.glb", "every clip"}));
  EXPECT_TRUE(mentions(refusal({"a.usda"}), {"a.usda", ".glb"}));
  EXPECT_TRUE(folder.names().empty());
}

TEST_F(GameExport, RibbonsAndCurvesAtRestHaveTheRig) {
  const Scene scene = ball({"export.what=auto", "export.pose=rest", "fur.count=300"});
  const Model model = loadModel(exported(scene, {"a.glb"}));
  EXPECT_EQ(model.clips.size(), 2);
  EXPECT_LT(gapBetween(readHair(exported(scene, {"a.hair"})).points, posedAt(model, 0, "Fur")),
            0.02f);
  EXPECT_LT(gapBetween(posedAt(model, 1.9, "Fur"), posedAt(source, 1.9)), 0.7f);

  const std::string usd = exported(scene, {"a.usda"});
  EXPECT_TRUE(mentions(readFile(usd), {"SkelRoot", R"(joints = ["Hips", "Hips/Neck"])",
                                       "unreal:groomBinding:groom"}));
  for (const char* prim : {"\"Strands\"", "\"Body\""}) {
    const Points points = asPoints(readUsdArray(usd, {prim, "points"}));
    const std::vector<float> joints = readUsdArray(usd, {prim, "jointIndices"});
    ASSERT_EQ(joints.size(), 4 * points.size());
    for (std::size_t p = 0; p < points.size(); ++p) {
      ASSERT_TRUE(std::abs(points[p].y) < 0.6f || joints[4 * p] == (points[p].y > 0 ? 1 : 0));
    }
  }
}

TEST_F(GameExport, UsdHasWhatUnrealReadsAndTheBodysTexture) {
  const std::string image = inputs.write("red.ppm", std::string("P6 1 1 255 \xff\0\0", 14));
  const std::string obj =
      inputs.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  const std::string usd =
      exported(sceneWith(obj, {"fur.count=300", "surface.image=" + image}, {}), {"a.usda"});
  EXPECT_EQ(readUsdArray(usd, {"float3[] primvars:groom_color"}),
            readUsdArray(usd, {"displayColor"}));
  EXPECT_EQ(readUsdArray(usd, {"groom_group_id"}), std::vector<float>(300, 0));
  EXPECT_EQ(std::ranges::count(readUsdArray(usd, {"groom_guide"}), 1), 3);
  ASSERT_EQ(folder.names().size(), 2);
  const std::string texture = folder.names()[1];
  EXPECT_TRUE(
      mentions(readFile(usd), {"@./" + texture + "@", "UsdPreviewSurface", "material:binding"}));
  EXPECT_EQ(loadImage(folder.path(texture)).pixels.at(0), glm::u8vec4(255, 0, 0, 255));
}

TEST_F(GameExport, AnFbxUnitIsDeclaredInUsdAndAppliedInGlb) {
  const std::string fbx = inputs.write("inches.fbx", R"(FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: { P: "UnitScaleFactor", "double", "", "", 2.54
} }
Objects: {
Model: 1, "Model::Skin", "Mesh" { Version: 232
}
Geometry: 2, "Geometry::Skin", "Mesh" {
Vertices: *9 { a: 0,0,0,100,0,0,0,100,0
}
PolygonVertexIndex: *3 { a: 0,1,-3
} } }
Connections: { C: "OO", 1, 0
C: "OO", 2, 1
}
)");
  for (const auto& [stated, unit] :
       {std::pair{"export.unit=0", 0.0254f}, {"export.unit=0.001", 0.001f}}) {
    const Scene scene = sceneWith(fbx, {"fur.count=10", stated}, {});
    const std::string usd = exported(scene, {"a.usda"});
    EXPECT_TRUE(mentions(readFile(usd), {fmt::format("metersPerUnit = {}\n", unit)}));
    EXPECT_NEAR(boundsOf(asPoints(readUsdArray(usd, {"Body", "points"}))).longestSide(), 100, 1e-3);
    const Points body = posedAt(loadModel(exported(scene, {"a.glb"})), 0, "Body");
    EXPECT_NEAR(boundsOf(body).longestSide(), 100 * unit, 1e-4);
  }
}

TEST_F(GameExport, AVertexAnimationCarriesItsColoursAndGodotsSettings) {
  inputs.write("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
  const std::string obj = inputs.write("a.obj",
                                       "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nusemtl "
                                       "red\nf 1 2 3\nusemtl blue\nf 2 4 3\n");
  const Scene scene = sceneWith(obj, {"export.what=vat", "sway.amplitude=0.1"}, {});
  const Model model = loadModel(exported(scene, {"v.glb"}));
  for (const Part& part : model.parts) {
    const Material& material = model.materials[part.material];
    EXPECT_EQ(material.baseColour, glm::vec4(1));
    for (int i = 0; i < 3; ++i) {
      EXPECT_EQ(model.vertices[model.triangles[part.firstTriangle][i]].colour,
                material.name == "red" ? glm::vec4(1, 0, 0, 1) : glm::vec4(0, 0, 1, 1));
    }
  }
  EXPECT_TRUE(mentions(readFile(folder.path("v_normal.exr.import")), {"detect_3d/compress_to=0"}));
  folder.write("v_normal.exr.import", "as Godot left it");
  exported(scene, {"v.glb"});
  EXPECT_EQ(readFile(folder.path("v_normal.exr.import")), "as Godot left it");
}

}  // namespace
}  // namespace pelage
