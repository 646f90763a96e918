#include <webp/encode.h>

#include "model/gltf_builder.h"
#include "model/material.h"
#include "support/tga.h"

namespace pelage {
namespace {

// A textured triangle whose material is changed by `patch`. Texture 1 is `second`, if given.
Model modelWith(const char* patch, const std::string& second = "") {
  GltfBuilder gltf;
  addTexture(gltf);
  gltf.attributes()["TEXCOORD_1"] = gltf.add<float>("VEC2", {5, 6, 7, 8, 9, 10});
  gltf.json["images"][1]["bufferView"] = gltf.view(second);
  gltf.json["textures"][1]["source"] = 1;
  gltf.json["materials"][0].merge_patch(Json::parse(patch));
  return gltf.load();
}

glm::vec3 uvAt(const Model& model, const TextureUse& use, int vertex) {
  const glm::vec2 uv = use.secondUvs ? model.secondUvs.at(vertex) : model.vertices[vertex].uv;
  return {use.imageFromUv * glm::vec3(uv, 1), 0};
}

MaterialPoint middleOf(const Model& model) {
  return {model, model.materials[0], model.triangles[0], glm::vec2(0.3f)};
}

TEST(GltfMaterials, EachTextureKeepsItsOwnUvSetAndTransform) {
  const Model model = modelWith(R"({
    "pbrMetallicRoughness": {"baseColorTexture": {"extensions": {"KHR_texture_transform":
        {"scale": [4, 2], "rotation": 1, "offset": [3, 3]}}}},
    "normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [9, 9]}}},
    "emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
        {"texCoord": 1, "offset": [1, 0]}}},
    "occlusionTexture": {"index": 0, "texCoord": 1}})");
  const Material& material = model.materials[0];
  EXPECT_TRUE(near(uvAt(model, material.normalMap, 1), {9, 0, 0}));
  EXPECT_TRUE(near(uvAt(model, material.emissionMap, 1), {8, 8, 0}));
  EXPECT_TRUE(near(uvAt(model, material.occlusionMap, 2), {9, 10, 0}));
  EXPECT_TRUE(modelWith("{}").secondUvs.empty());
}

TEST(GltfMaterials, CopiesOfOneUvSetCountAsOne) {
  GltfBuilder gltf;
  addTexture(gltf);
  gltf.attributes()["TEXCOORD_1"] = gltf.attributes()["TEXCOORD_0"];
  gltf.attributes()["TEXCOORD_2"] = gltf.add<float>("VEC2", {0, 0, 1, 0, 0, 1});
  gltf.json["materials"][0]["normalTexture"] = {{"index", 0}, {"texCoord", 2}};
  gltf.json["materials"][0]["occlusionTexture"] = {{"index", 0}, {"texCoord", 1}};
  const Model model = gltf.load();
  EXPECT_TRUE(model.secondUvs.empty() && model.warnings.empty());
  EXPECT_EQ(model.materials[0].occlusionMap.image, 0);

  gltf.attributes()["TEXCOORD_1"] = gltf.add("VEC2", std::vector<float>(6, 1));
  gltf.attributes()["TEXCOORD_2"] = gltf.add("VEC2", std::vector<float>(6, 2));
  EXPECT_TRUE(mentions(gltf.load().warnings.at(0), {"two other sets of UVs"}));
}

TEST(GltfMaterials, SecondUvsFollowVerticesThatAreSplit) {
  GltfBuilder gltf;
  addTexture(gltf);
  gltf.attributes()["POSITION"] = gltf.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1});
  gltf.attributes()["TEXCOORD_0"] = gltf.add("VEC2", std::vector<float>(8));
  gltf.attributes()["TEXCOORD_1"] = gltf.add<float>("VEC2", {0, 0, 1, 0, 0, 1, 0, 0});
  gltf.primitive()["indices"] = gltf.add<std::uint8_t>("SCALAR", {0, 1, 2, 1, 0, 3});
  gltf.json["materials"][0]["occlusionTexture"] = {{"index", 0}, {"texCoord", 1}};
  const Model model = gltf.load();
  ASSERT_EQ(model.secondUvs.size(), 6U);
  for (int v = 0; v < 6; ++v) EXPECT_EQ(model.secondUvs[v], glm::vec2(model.vertices[v].position));
}

TEST(GltfMaterials, FactorsOfALostTextureDoNotCoverTheSurface) {
  const Model model =
      modelWith(R"({"pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 1}},
    "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 1}})",
                "not an image");
  EXPECT_EQ(model.materials[0].metallic, 0);
  EXPECT_EQ(model.materials[0].emission, glm::vec3(0));
  EXPECT_EQ(model.images.size(), 1U);
  EXPECT_EQ(model.warnings.size(), 1U);
}

TEST(GltfMaterials, APartIsClearOnlyIfAllOfItIsSeeThrough) {
  const auto isClear = [](const char* patch, const std::string& second = "") {
    return modelWith(patch, second).parts[0].clear;
  };
  EXPECT_TRUE(isClear(
      R"({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.1]}})"));
  EXPECT_FALSE(isClear(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.1]}})"));
  EXPECT_FALSE(isClear(R"({"alphaMode": "BLEND"})"));
  EXPECT_TRUE(isClear(R"({"pbrMetallicRoughness": {"metallicFactor": 0},
                          "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})"));
  const char* textured =
      R"({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": 1}}})";
  EXPECT_TRUE(isClear(textured, tgaImage({2, 2}, [](int, int) { return glm::ivec4(20); })));
  const auto whisker = [](int x, int) { return glm::ivec4(x == 40 ? 255 : 0); };
  EXPECT_FALSE(isClear(textured, tgaImage({256, 2}, whisker)));
}

TEST(GltfMaterials, ColourComesFromWhereverAFileKeepsIt) {
  const std::string red = tgaImage({1, 1}, [](int, int) { return glm::ivec4(255, 0, 0, 255); });
  for (
      const char* patch :
      {R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 1}}}})",
       R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
            {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0, 0]}}})",
       R"({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]},
            "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 1}})"}) {
    const Model model = modelWith(patch, red);
    EXPECT_TRUE(near(surfaceColour(middleOf(model)), {1, 0, 0})) << patch;
  }
}

TEST(GltfMaterials, AWebpTextureIsUsed) {
  const std::array<std::uint8_t, 3> green{0, 255, 0};
  std::uint8_t* encoded = nullptr;
  const std::size_t size = WebPEncodeLosslessRGB(green.data(), 1, 1, 3, &encoded);
  GltfBuilder gltf;
  addTexture(gltf);
  gltf.json["images"][0]["bufferView"] = gltf.view(std::string(encoded, encoded + size));
  WebPFree(encoded);
  gltf.json["textures"][0] = {{"extensions", {{"EXT_texture_webp", {{"source", 0}}}}}};
  gltf.json["extensionsRequired"][0] = "EXT_texture_webp";
  EXPECT_TRUE(near(surfaceColour(middleOf(gltf.load())), {0, 1, 0}));
}

}  // namespace
}  // namespace pelage
