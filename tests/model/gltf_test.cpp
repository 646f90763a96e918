#include "model/animator.h"
#include "model/gltf_builder.h"
#include "support/tga.h"

namespace pelage {
namespace {

constexpr float kHalfRoot2 = 0.70710678f;

PosedMesh atRest(const Model& model) {
  return poseMesh(model, restPose(model));
}

glm::vec3 vertexAt(const Model& model, Animator& animator, double time, int vertex = 0) {
  return poseMesh(model, animator.poseAt(time)).positions[vertex];
}

TEST(Gltf, StripsAndFansFaceOneWayAndLinesAreLeftOut) {
  GltfBuilder gltf;
  gltf.attributes()["POSITION"] = gltf.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
  gltf.primitive()["mode"] = 5;
  const Model strip = gltf.load();
  gltf.primitive()["mode"] = 6;
  gltf.primitive()["indices"] = gltf.add<std::uint8_t>("SCALAR", {0, 1, 3, 2});
  for (const Model& model : {strip, gltf.load()}) {
    EXPECT_EQ(model.triangles.size(), 2U);
    EXPECT_EQ(model.vertices.size(), 4U);
    for (const Vertex& vertex : model.vertices) EXPECT_TRUE(near(vertex.normal, {0, 0, 1}));
  }
  gltf.primitive()["mode"] = 1;
  EXPECT_TRUE(mentions(gltf.error(), {"model.glb", "no triangles"}));
}

TEST(Gltf, ReadsInterleavedQuantisedPositions) {
  GltfBuilder gltf;
  const int packed =
      gltf.add<std::int16_t>("VEC4", {9, 0, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 0}, true);
  gltf.json["accessors"][packed].update({{"type", "VEC3"}, {"byteOffset", 2}});
  gltf.json["bufferViews"][packed]["byteStride"] = 8;
  gltf.attributes()["POSITION"] = packed;
  const Model model = gltf.load();
  EXPECT_EQ(model.vertices[1].position, glm::vec3(1, 0, 0));
  EXPECT_EQ(model.vertices[2].position, glm::vec3(0, -1, 0));
}

TEST(Gltf, CompressedMeshesReadLikePlainOnes) {
  for (const auto compress : {compressWithMeshopt, compressWithDraco}) {
    GltfBuilder gltf;
    compress(gltf);
    const Model model = gltf.load();
    EXPECT_TRUE(near(posedBounds(model, restPose(model)).max, {1, 1, 0}));
    EXPECT_TRUE(near(model.vertices[0].normal, {0, 0, 1}));
  }
}

TEST(Gltf, SkinsUseEveryWeightAndIgnoreTheirMeshNode) {
  GltfBuilder gltf;
  addSkin(gltf);
  gltf.json["nodes"][0]["translation"] = {0, 100, 0};
  const Model model = gltf.load();
  EXPECT_EQ(model.skinJointCount, 5);
  EXPECT_TRUE(near(atRest(model).positions[0], {3, 0, 0}));
}

TEST(Gltf, EachInstanceHasItsOwnPlaceAndMorphWeights) {
  GltfBuilder gltf;
  addSparseMorph(gltf);
  gltf.json["nodes"][0]["children"] = {1};
  gltf.json["nodes"][1] = {{"mesh", 0}, {"weights", {0.5}}};
  gltf.json["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
      gltf.add<float>("VEC3", {5, 0, 0, 7, 0, 0});
  gltf.json["nodes"][2] = {{"mesh", 0}};  // in no scene
  gltf.animate(0, 0, "weights", {0, 1}, {0, 3});
  const Model model = gltf.load();
  ASSERT_EQ(model.triangles.size(), 3U);
  Animator animator(model, {});
  EXPECT_TRUE(near(vertexAt(model, animator, 0.5, 1), {1, 0, 3}));
  EXPECT_TRUE(near(vertexAt(model, animator, 0.5, 7), {8, 0, 1}));
  EXPECT_GE(looseBounds(model, animator.poseAt(0.99)).max.z, 5.9f);
}

TEST(Gltf, BoundsAreThoseOfThePosedMesh) {
  GltfBuilder gltf;
  addSkin(gltf);
  gltf.json["nodes"][6] = {{"scale", {0.01, 0.01, 0.01}}, {"children", {1, 2, 3, 4, 5}}};
  gltf.json["scenes"][0]["nodes"] = {0, 6};
  const Model model = gltf.load();
  EXPECT_TRUE(near(posedBounds(model, restPose(model)).size(), {0.01f, 0.01f, 0}, 1e-6f));
  EXPECT_LT(looseBounds(model, restPose(model)).longestSide(), 0.06f);
}

TEST(Gltf, AMirroredNodeStillFacesOutward) {
  GltfBuilder gltf;
  gltf.json["nodes"][0]["matrix"] = {0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 1, 0, 0, 0, 4, 1};
  const Model model = gltf.load();
  const PosedMesh mesh = atRest(model);
  EXPECT_TRUE(near(mesh.positions[1], {0, 2, 4}));
  EXPECT_TRUE(near(mesh.smoothNormals[0], {0, 0, 1}));
  const glm::uvec3 t = model.triangles[0];
  const std::vector<glm::vec3>& p = mesh.positions;
  EXPECT_GT(glm::cross(p[t.y] - p[t.x], p[t.z] - p[t.x]).z, 0);
}

TEST(Gltf, TextureTransformsAreBakedIntoUvs) {
  GltfBuilder gltf;
  addTexture(gltf);
  gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]
           ["KHR_texture_transform"] = {
      {"offset", {0, 1}}, {"rotation", glm::half_pi<float>()}, {"scale", {0.5, 0.25}}};
  const Model model = gltf.load();
  EXPECT_TRUE(near({model.vertices[1].uv, 0}, {0, 0.5f, 0}));
  EXPECT_TRUE(near({model.vertices[2].uv, 0}, {0.25f, 1, 0}));
  EXPECT_EQ(model.materials[0].baseColourMap.wrapU, Wrap::Clamp);
  EXPECT_EQ(model.images.at(0).pixels[0].r, 9);
}

TEST(Gltf, OddNamesAndUntidyTextLoad) {
  GltfBuilder gltf;
  addTexture(gltf);
  gltf.folder.write("毛 皮/a+b c.bin", gltf.binary);
  gltf.folder.write("毛 皮/maps/Skin.TGA", greyImage({1, 1}, [](int, int) { return 7; }));
  gltf.json["buffers"][0]["uri"] = "a+b%20c.bin";
  gltf.json["images"][0] = {{"uri", "maps\\skin.tga"}};
  const Model model = loadModel(
      gltf.folder.write("毛 皮/A.GLTF", "\xEF\xBB\xBF\r\n" + gltf.json.dump(1, '\t') + "\r\n"));
  EXPECT_EQ(model.images.at(0).pixels[0].r, 7);
  EXPECT_TRUE(model.warnings.empty());
}

TEST(Gltf, AMissingTextureIsAWarningButAMissingBufferIsAnError) {
  GltfBuilder gltf;
  addTexture(gltf);
  gltf.json["images"][0] = {{"uri", "gone.png"}};
  const Model model = gltf.load();
  EXPECT_TRUE(mentions(model.warnings.at(0), {"model.glb", "gone.png"}));
  EXPECT_EQ(model.materials[0].baseColourMap.image, -1);
  for (const std::string& uri : {std::string("gone.bin"), gltf.folder.path()}) {
    gltf.json["buffers"][0]["uri"] = uri;
    EXPECT_TRUE(mentions(gltf.error(), {uri, "local file"}));
  }
}

TEST(Gltf, DataUrisAreDecoded) {
  GltfBuilder gltf;
  gltf.json["buffers"][0]["uri"] =
      "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAA+L8AAAAA";
  EXPECT_EQ(gltf.load().vertices[2].position, glm::vec3(0, -1.9375f, 0));
}

TEST(Gltf, AHiddenNodeHidesItsChildren) {
  GltfBuilder gltf;
  gltf.json["nodes"][0]["children"] = {1};
  gltf.json["nodes"][1] = {{"children", {2}},
                           {"extensions", {{"KHR_node_visibility", {{"visible", false}}}}}};
  gltf.json["nodes"][2] = {{"mesh", 0}};
  EXPECT_EQ(gltf.load().triangles.size(), 1U);
}

TEST(Gltf, BadFilesSayWhatIsWrong) {
  const auto errorWith = [](const char* pointer, const Json& value) {
    GltfBuilder gltf;
    addSkin(gltf);
    gltf.json[Json::json_pointer(pointer)] = value;
    return gltf.error();
  };
  EXPECT_TRUE(mentions(errorWith("/nodes/0/children", {0}), {"cycle"}));
  EXPECT_TRUE(mentions(errorWith("/nodes/0/mesh", 7), {"mesh 7"}));
  EXPECT_TRUE(mentions(errorWith("/nodes/0/children", {99}), {"node 99"}));
  EXPECT_TRUE(mentions(errorWith("/skins/0/joints", {1}), {"joint index"}));
  EXPECT_TRUE(mentions(errorWith("/accessors/0/count", 6), {"past the end"}));
  EXPECT_TRUE(mentions(errorWith("/accessors/0/count", 4'000'000'000), {"triangles", "limit"}));
  EXPECT_TRUE(
      mentions(errorWith("/accessors/0/count", nullptr), {"count", "missing", "accessors"}));
  EXPECT_TRUE(mentions(errorWith("/nodes/0/mesh", "0"), {"mesh", "not a number"}));
  EXPECT_TRUE(mentions(errorWith("/nodes", 3), {"nodes", "not a list"}));
  EXPECT_TRUE(mentions(errorWith("/asset/version", "1.0"), {"glTF 2.0"}));
  EXPECT_TRUE(mentions(errorWith("/extensionsRequired/0", "ACME_voxels"), {"ACME_voxels"}));

  GltfBuilder gltf;
  gltf.primitive()["indices"] = gltf.add<std::uint32_t>("SCALAR", {0, 1, 3});
  EXPECT_TRUE(mentions(gltf.error(), {"index 3", "out of range"}));
  gltf.attributes()["POSITION"] = gltf.add("VEC3", std::vector<float>(12, std::nanf("")));
  EXPECT_TRUE(mentions(gltf.error(), {"NaN"}));
  gltf.attributes()["POSITION"] = gltf.add("VEC3", std::vector<float>(12, 1));
  EXPECT_TRUE(mentions(gltf.error(), {"no size"}));
}

TEST(Gltf, OtherFormatsAreToldHowToConvert) {
  const GltfBuilder gltf;
  const auto errorFor = [&](const char* name, const std::string& bytes) {
    return errorFrom([&] { loadModel(gltf.folder.write(name, bytes)); });
  };
  EXPECT_TRUE(mentions(errorFor("a.stl", "x"), {"a.stl", "Blender"}));
  EXPECT_TRUE(mentions(errorFor("a.glb", "Kaydara FBX Binary"), {"FBX", "Rename"}));
  EXPECT_TRUE(mentions(errorFor("a.obj", gltf.glb()), {".glb"}));
  EXPECT_TRUE(mentions(errorFor("a.gltf", "v 0 0 0"), {"not a glTF"}));
  EXPECT_TRUE(mentions(errorFor("a.glb", gltf.glb().substr(0, 100)), {"cut short"}));
  EXPECT_TRUE(mentions(
      errorFor("a.gltf", "{\"a\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}"),
      {"not glTF"}));
}

TEST(Animation, InterpolatesInAllThreeWays) {
  GltfBuilder gltf;
  gltf.animate(0, 0, "translation", {1, 2, 3}, {1, 0, 0, 5, 0, 0, 5, 0, 0}, "STEP");
  // The second key is the same quarter turn with its sign reversed.
  gltf.animate(1, 0, "rotation", {0, 3}, {0, 0, 0, 1, 0, 0, -kHalfRoot2, -kHalfRoot2});
  // x = t^3, whose slope is 12 at t = 2.
  gltf.animate(2, 0, "translation", {0, 2}, {9, 9, 9, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9, 9, 9},
               "CUBICSPLINE");
  const Model model = gltf.load();
  Animator step(model, {});
  EXPECT_TRUE(near(vertexAt(model, step, 0.5), {1, 0, 0}));
  EXPECT_TRUE(near(vertexAt(model, step, 1.9), {1, 0, 0}));
  EXPECT_TRUE(near(vertexAt(model, step, -0.5), {5, 0, 0}));
  EXPECT_TRUE(step.jumpsBetween(4.9, 5.1));
  EXPECT_FALSE(step.jumpsBetween(0.1, 1.9));
  Animator linear(model, {.clip = "1"});
  EXPECT_TRUE(near(vertexAt(model, linear, 1, 1), {std::sqrt(0.75f), 0.5f, 0}));
  EXPECT_TRUE(linear.jumpsBetween(-0.01, 0.01));
  Animator cubic(model, {.clip = "2"});
  EXPECT_TRUE(near(vertexAt(model, cubic, 1.5), {3.375f, 0, 0}));
}

// "Walk" goes 2 along Z in a second, swaying; "Turn" turns a quarter to the left while it walks;
// "Idle" stands 1 higher.
Model walker() {
  GltfBuilder gltf;
  gltf.animate(0, 0, "translation", {0, 0.5f, 1}, {0, 0, 0, 0.3f, 0, 1, 0, 0, 2});
  gltf.animate(1, 0, "translation", {0, 1}, {0, 0, 0, 1, 0, 1});
  gltf.animate(1, 0, "rotation", {0, 1}, {0, 0, 0, 1, 0, kHalfRoot2, 0, kHalfRoot2});
  gltf.animate(2, 0, "translation", {0, 2}, {0, 1, 0, 0, 1, 0});
  gltf.json["animations"][0]["name"] = "Rig|Walk";
  gltf.json["animations"][1]["name"] = "Turn";
  gltf.json["animations"][2]["name"] = "Idle";
  return gltf.load();
}

TEST(Animation, ChoosesClipsAndNamesTheRealOnes) {
  const Model model = walker();
  EXPECT_EQ(Animator(model, {.clip = "walk"}).period(), 1);
  EXPECT_EQ(Animator(model, {.clip = "none"}).period(), 0);
  EXPECT_FALSE(Animator(model, {.clip = "Idle"}).jumpsBetween(0, 10));
  EXPECT_TRUE(
      mentions(errorFrom([&] { Animator(model, {.clip = "3"}); }), {"model.clip", "Turn, Idle"}));
  EXPECT_TRUE(mentions(errorFrom([&] { Animator(model, {.rootMotion = "hip"}); }),
                       {"root_motion", "body"}));
}

TEST(Animation, RootMotionAddsUpWithItsTurn) {
  const Model model = walker();
  Animator walk(model, {.rootMotion = "body"});
  EXPECT_TRUE(near(vertexAt(model, walk, 100.5), {0.3f, 0, 201}));
  EXPECT_TRUE(near(walk.poseAt(100.5).travel, {0, 0, 201}));
  EXPECT_TRUE(near(vertexAt(model, walk, -1), {0, 0, -2}));
  EXPECT_FALSE(walk.jumpsBetween(0, 10));
  Animator circle(model, {.clip = "Turn", .rootMotion = "body"});
  EXPECT_TRUE(near(vertexAt(model, circle, 2), {2, 0, 0}));
  EXPECT_TRUE(near(vertexAt(model, circle, 2, 1), {1, 0, 0}));
  EXPECT_TRUE(near(vertexAt(model, circle, 36'000), {0, 0, 0}, 0.01f));
}

TEST(Animation, ASequenceNeverSnaps) {
  const Model model = walker();
  for (const char* root : {"body", ""}) {
    Animator animator(model, {.sequence = "Walk, Walk, Turn, Idle", .rootMotion = root});
    EXPECT_EQ(animator.period(), 5);
    EXPECT_FALSE(animator.jumpsBetween(-6, 12));
    EXPECT_FLOAT_EQ(vertexAt(model, animator, 3.5).y, 1);
    for (int step = -600; step < 1200; ++step) {
      const glm::vec3 before = vertexAt(model, animator, step * 0.01, 1);
      const glm::vec3 travel = animator.poseAt(step * 0.01).travel;
      ASSERT_TRUE(near(vertexAt(model, animator, (step + 1) * 0.01, 1), before, 0.1f)) << step;
      ASSERT_TRUE(near(animator.poseAt((step + 1) * 0.01).travel, travel, 0.025f)) << step;
    }
  }
}

}  // namespace
}  // namespace pelage
