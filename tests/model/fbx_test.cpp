#include <algorithm>

#include "core/text.h"
#include "model/animator.h"
#include "model/fbx_builder.h"
#include "model/material.h"

namespace pelage {
namespace {

// Each test runs on a binary file and on an ASCII one.
class Fbx : public testing::TestWithParam<bool> {
 protected:
  using Id = FbxBuilder::Id;

  Model load() const { return fbx.load(GetParam()); }
  std::string error() const {
    return errorFrom([&] { load(); });
  }

  // Where the square's corner that is stored at `corner` lies, at a time in the first clip.
  testing::AssertionResult moves(glm::vec2 corner, double time, glm::vec3 expected) const {
    const Model model = load();
    const auto vertex = std::ranges::find(model.vertices, glm::vec3(corner, 0), &Vertex::position);
    if (vertex == model.vertices.end()) return testing::AssertionFailure() << "no such corner";
    Animator animator(model, {});
    const glm::vec3 at =
        posedPosition(model, animator.poseAt(time), vertex - model.vertices.begin());
    if (glm::distance(at, expected) < 2e-3f) return testing::AssertionSuccess();
    return testing::AssertionFailure() << fmt::format("it is at {}, {}, {}", at.x, at.y, at.z);
  }

  FbxBuilder fbx;
};

INSTANTIATE_TEST_SUITE_P(, Fbx, testing::Bool(),
                         [](const auto& kind) { return kind.param ? "Binary" : "Ascii"; });

TEST_P(Fbx, CornersAreWeldedAndVRunsDown) {
  const Model model = load();
  ASSERT_EQ(model.vertices.size(), 4);
  EXPECT_EQ(model.triangles.size(), 2);
  EXPECT_EQ(model.parts.at(0).name, "Skin");
  EXPECT_EQ(model.parts.at(0).meshName, "Square");
  for (const Vertex& v : model.vertices) {
    EXPECT_EQ(v.uv, glm::vec2(v.position.x / 2, 1 - v.position.y / 2));
    EXPECT_EQ(v.normal, glm::vec3(0, 0, 1));
  }
}

TEST_P(Fbx, KeepsItsUnitAndStandsUpright) {
  EXPECT_FLOAT_EQ(load().metresPerUnit, 0.01f);
  fbx.settings.set("UnitScaleFactor", 2.54).set("UpAxis", 2).set("FrontAxis", 1);
  fbx.settings.set("FrontAxisSign", -1);
  EXPECT_FLOAT_EQ(load().metresPerUnit, 0.0254f);
  EXPECT_TRUE(moves({2, 2}, 0, {2, 0, -2}));
}

TEST_P(Fbx, AJointWithAPreRotationTurnsOnce) {
  const Id bone = fbx.addBone("Arm", FbxBuilder::kRoot, {0, 1, 0}, {2, 3}, {1, 0.5});
  fbx.addBone("Still", FbxBuilder::kRoot, {0, 0, 0}, {3}, {0.5});
  fbx[bone].set("Lcl Translation", {0, 1, 0}).set("PreRotation", {45, 0, 0});
  fbx.animate(fbx.addClip("Wave"), bone, "Lcl Rotation", "X", {0, 2}, {0, 90});
  EXPECT_TRUE(moves({2, 2}, 1, {2, 1, 1}));
  EXPECT_TRUE(moves({0, 2}, 1, {0, 1.5, 0.5}));
  EXPECT_TRUE(moves({2, 0}, 1, {2, 0, 0})) << "it has no weights, so it stays with its mesh";
  EXPECT_EQ(load().clips.at(0).name, "Wave");
  EXPECT_EQ(load().skinJointCount, 2);
}

TEST_P(Fbx, APostRotationIsUndone) {
  fbx[fbx.node].set("PostRotation", {0, 0, 90});
  EXPECT_TRUE(moves({2, 0}, 0, {0, -2, 0}));
  fbx[fbx.node].set("Lcl Scaling", {-1, 1, 1});
  fbx.animate(fbx.addClip("Turn"), fbx.node, "Lcl Rotation", "X", {0, 2}, {0, 120});
  EXPECT_TRUE(moves({2, 0}, 1.5, {0, 0, 2}));
}

TEST_P(Fbx, ANodeSwingsAboutItsPivot) {
  fbx[fbx.node].set("RotationPivot", {2, 0, 0});
  fbx.animate(fbx.addClip("Open"), fbx.node, "Lcl Rotation", "Y", {0, 2}, {0, 120});
  EXPECT_TRUE(moves({2, 2}, 1.5, {2, 2, 0}));
  EXPECT_TRUE(moves({0, 0}, 1.5, {2, 0, 2}));
}

TEST_P(Fbx, AGeometricOffsetMovesTheMeshAndNotItsChildren) {
  fbx[fbx.node].set("GeometricTranslation", {0, 0, 5});
  fbx.addSquare(fbx.add("Model", "Child", "Mesh", fbx.node));
  const Model model = load();
  const Bounds bounds = posedBounds(model, restPose(model));
  EXPECT_EQ(glm::vec2(bounds.min.z, bounds.max.z), glm::vec2(0, 5));
}

TEST_P(Fbx, ABoneMayHaveTheNameOfItsMesh) {
  const Id bone = fbx.addBone("Skin", FbxBuilder::kRoot, {0, 0, 0}, {2}, {1});
  const Id clip = fbx.addClip("Both");
  fbx.animate(clip, bone, "Lcl Translation", "Z", {0, 2}, {0, 2});
  fbx.animate(clip, fbx.node, "Lcl Translation", "Z", {0, 2}, {0, -6});
  EXPECT_TRUE(moves({2, 2}, 1, {2, 2, 1}));
  EXPECT_TRUE(moves({0, 0}, 1, {0, 0, -3}));
}

TEST_P(Fbx, EachBlendShapeKeepsItsOwnKeysAndRestWeight) {
  const Id smile = fbx.addBlendShape("Smile", 0, {0, 0, 1});
  const Id blink = fbx.addBlendShape("Blink", 1, {0, 0, 2});
  fbx[fbx.addBlendShape("Fat", 2, {0, 0, 4})].set("DeformPercent", 25.0);
  const Id clip = fbx.addClip("Face");
  fbx.animate(clip, smile, "DeformPercent", "DeformPercent", {1, 3}, {0, 100});
  fbx.animate(clip, blink, "DeformPercent", "DeformPercent", {1, 2, 3}, {0, 100, 0});
  EXPECT_TRUE(moves({0, 0}, 1, {0, 0, 0.5}));
  EXPECT_TRUE(moves({2, 0}, 1, {2, 0, 2}));
  EXPECT_TRUE(moves({2, 2}, 1, {2, 2, 1}));
  EXPECT_EQ(load().morphNames, (std::vector<std::string>{"Smile", "Blink", "Fat"}));
  EXPECT_FLOAT_EQ(load().clips.at(0).duration, 2);
}

TEST_P(Fbx, AnInvisibleMeshIsLeftOutUnlessItIsAll) {
  fbx[fbx.node].set("Visibility", 0.0);
  EXPECT_EQ(load().parts.at(0).name, "Skin");
  fbx.addSquare(fbx.add("Model", "Shown", "Mesh", FbxBuilder::kRoot));
  ASSERT_EQ(load().parts.size(), 1);
  EXPECT_EQ(load().parts[0].name, "Shown");
}

TEST_P(Fbx, TexturesAreEmbeddedOrFoundBesideIt) {
  const Id material = fbx.add("Material", "Hide", "", fbx.node);
  fbx[material].set("DiffuseColor", {0.1, 0.2, 0.3});
  EXPECT_EQ(load().materials.at(0).baseColour, glm::vec4(0.1, 0.2, 0.3, 1));

  fbx.addTexture(material, "DiffuseColor", "red.ppm", std::string("P6 1 1 255 \xff\0\0", 14));
  fbx.addTexture(material, "TransparentColor", R"(C:\art\Holes.pgm)");
  EXPECT_TRUE(mentions(load().warnings.at(0), {"Holes.pgm", "not found"}));

  fbx.folder.write("holes.pgm", std::string("P5 2 1 255 \xff\0", 13));
  const Model model = load();
  EXPECT_TRUE(model.warnings.empty());
  EXPECT_TRUE(mentions(lowerCase(model.links.at(0).path), {"holes.pgm"}));
  EXPECT_GT(model.materials[0].alphaCutoff, 0);
  const Image& image = model.images.at(model.materials[0].baseColourMap.image);
  EXPECT_EQ(image.pixels, (std::vector<glm::u8vec4>{{255, 0, 0, 255}, {255, 0, 0, 0}}));
}

TEST_P(Fbx, AnOldVersionIsRefusedByItsNumber) {
  fbx.version = 6100;
  EXPECT_TRUE(mentions(error(), {"model.fbx", "6100", "newer FBX"}));
}

TEST_P(Fbx, ATruncatedFileSaysSo) {
  const std::string path = fbx.folder.write("cut.fbx", fbx.bytes(GetParam()).substr(0, 400));
  EXPECT_TRUE(mentions(errorFrom([&] { loadModel(path); }), {"cut.fbx", "cut short"}));
}

TEST_P(Fbx, ACurveWithNoKeysInItsTakeIsPassedOver) {
  const Id layer = fbx.addClip("Idle");
  constexpr double kTicks = 46'186'158'000;
  for (const auto& [name, seconds] : {std::pair{"LocalStart", 1}, {"LocalStop", 3}}) {
    const std::string none;
    fbx[layer - 1]["Properties70"].children.push_back(
        {"P",
         {std::string(name), std::string("KTime"), none, none,
          static_cast<std::int64_t>(seconds * kTicks)}});
  }
  const Id bone = fbx.addBone("Arm", FbxBuilder::kRoot, {0, 0, 0}, {2}, {1});
  fbx.animate(layer, bone, "Lcl Translation", "X", {0}, {0});
  fbx.animate(layer, bone, "Lcl Rotation", "X", {}, {});
  fbx.animate(layer, fbx.node, "Lcl Translation", "Z", {1, 3}, {0, 2});
  EXPECT_TRUE(moves({2, 2}, 1, {2, 2, 0}));
  EXPECT_TRUE(moves({0, 0}, 1, {0, 0, 1}));
}

TEST_P(Fbx, AWeightForAMissingVertexIsRefused) {
  fbx.addBone("Arm", FbxBuilder::kRoot, {0, 0, 0}, {4}, {1});
  EXPECT_TRUE(mentions(error(), {"weight for vertex 4"}));
}

TEST_P(Fbx, ACycleOfNodesIsRefused) {
  fbx.connect(fbx.node, fbx.add("Model", "Child", "Null", fbx.node));
  EXPECT_TRUE(mentions(error(), {"Skin", "cycle"}));
}

TEST_P(Fbx, TooManyInstancesAreRefusedBeforeTheyAreMade) {
  std::vector<int> corners;
  for (int t = 0; t < 10'000; ++t) corners.insert(corners.end(), {0, 1, ~2});
  fbx[fbx.mesh]["PolygonVertexIndex"].values = {corners};
  for (int copy = 0; copy < 1600; ++copy) {
    fbx.connect(fbx.mesh, fbx.add("Model", "Copy", "Mesh", FbxBuilder::kRoot));
  }
  EXPECT_TRUE(mentions(error(), {"16000000 triangles"}));
}

TEST(FbxFiles, OtherPeoplesLoadWithTheirClips) {
  struct Expected {
    const char* name;
    std::size_t triangles, clips, morphs;
  };
  for (const auto& [name, triangles, clips, morphs] :
       {Expected{"blender_293_barbarian_7400_binary", 3285, 1, 3},
        {"max_transformed_skin_7500_binary", 176, 1, 0},
        {"maya_kenney_character_7700_binary", 1604, 1, 0},
        {"maya_slime_7500_ascii", 976, 1, 0},  // its finer mesh is invisible
        {"quaternius_Horse", 690, 6, 0},
        {"quaternius_Wolf", 622, 2, 0}}) {
    PELAGE_MODEL_OR_SKIP(path, fmt::format("fbx/{}.fbx", name));
    const Model model = loadModel(path);
    EXPECT_EQ(model.triangles.size(), triangles) << name;
    EXPECT_EQ(model.clips.size(), clips) << name;
    EXPECT_EQ(model.morphWeights.size(), morphs) << name;
  }
}

}  // namespace
}  // namespace pelage
