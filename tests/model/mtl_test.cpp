#include <algorithm>

#include "model/gltf_builder.h"
#include "model/material.h"
#include "support/tga.h"

namespace pelage {
namespace {

// A square with the material "m", whose UVs run from 0 to `uvs`.
class Mtl : public testing::Test {
 protected:
  Model load(const std::string& mtl, glm::ivec2 uvs = {1, 1}) {
    folder_.write("a.mtl", mtl);
    const std::string u = std::to_string(uvs.x);
    const std::string v = std::to_string(uvs.y);
    return loadModel(folder_.write(
        "a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt " + u +
                     " 0\nvt " + u + " " + v + "\nvt 0 " + v + "\nf 1/1 2/2 3/3 4/4\n"));
  }

  void writeColour(const std::string& name, glm::ivec3 colour, int side = 4) {
    folder_.write(name, tgaImage({side, side}, [&](int, int) { return glm::ivec4(colour, 255); }));
  }

  static MaterialPoint at(const Model& model, glm::vec2 place) {
    return {model, model.materials[0], {0, 1, 3}, place};
  }

  TempFolder folder_;
};

TEST_F(Mtl, KeywordsAndOptionsHaveAnyCase) {
  writeColour("a b.tga", {0, 255, 0});
  const Model model =
      load("NEWMTL m\nKD 1 0 0\nmap_kd -CLAMP on -mm 0 1 -blendu off \"a b.tga\"\n");
  EXPECT_TRUE(near(surfaceColour(at(model, {0.5f, 0.5f})), {0, 1, 0}));
  EXPECT_EQ(model.materials[0].baseColourMap.wrapU, Wrap::Clamp);
  EXPECT_EQ(load("newmtl m\nkd 0.25 # grey").materials[0].baseColour,
            glm::vec4(0.25f, 0.25f, 0.25f, 1));
}

TEST_F(Mtl, AnAlphaMapCutsHolesByItsGreyOrItsAlpha) {
  writeColour("leaf.tga", {0, 255, 0}, 2);
  folder_.write("grey.tga", greyImage({8, 8}, [](int x, int) { return x < 4 ? 0 : 255; }));
  folder_.write("clear.tga", tgaImage({8, 8}, [](int x, int) {
                  return glm::ivec4(0, 255, 0, x < 4 ? 0 : 255);
                }));
  for (const char* maps : {"map_Kd leaf.tga\nmap_d grey.tga", "map_Kd leaf.tga\nmap_d clear.tga",
                           "map_Kd clear.tga\nmap_d clear.tga", "Kd 0 1 0\nmap_d grey.tga"}) {
    const Model model = load(std::string("newmtl m\n") + maps);
    EXPECT_TRUE(isHole(at(model, {0.25f, 0.5f}))) << maps;
    EXPECT_FALSE(isHole(at(model, {0.75f, 0.5f}))) << maps;
    EXPECT_TRUE(near(surfaceColour(at(model, {0.75f, 0.5f})), {0, 1, 0})) << maps;
    EXPECT_FALSE(model.materials[0].blended);
    EXPECT_EQ(model.images.size(), 1U);
  }
  writeColour("veil.tga", glm::ivec3(180));
  EXPECT_TRUE(load("newmtl m\nmap_d veil.tga").materials[0].blended);
}

TEST_F(Mtl, DissolveMakesAPartClearButNeverAWholeModelInvisible) {
  EXPECT_TRUE(load("newmtl m\nd 0.2").parts[0].clear);
  EXPECT_TRUE(load("newmtl m\nTr 0.8").parts[0].clear);
  for (const char* opaque : {"d 0", "Tr 1", "d 1\nTr 0.9"}) {
    EXPECT_FALSE(load(std::string("newmtl m\n") + opaque).materials[0].blended) << opaque;
  }
}

TEST_F(Mtl, EachUdimTileLiesOnItsOwnSquare) {
  writeColour("skin.1001.tga", {255, 0, 0});
  writeColour("skin.1002.tga", {0, 255, 0}, 8);
  writeColour("skin.1012.tga", {0, 0, 255});
  for (const char* name : {"skin.1001.tga", "skin.1002.tga", "skin.<UDIM>.tga"}) {
    const Model model = load(std::string("newmtl m\nmap_Kd ") + name, {2, 2});
    EXPECT_TRUE(near(surfaceColour(at(model, {0.25f, 0.25f})), {1, 0, 0})) << name;
    EXPECT_TRUE(near(surfaceColour(at(model, {0.75f, 0.25f})), {0, 1, 0})) << name;
    EXPECT_TRUE(near(surfaceColour(at(model, {0.75f, 0.75f})), {0, 0, 1})) << name;
    EXPECT_TRUE(model.warnings.empty());
  }
  EXPECT_TRUE(
      near(surfaceColour(at(load("newmtl m\nmap_Kd skin.1002.tga"), {0.5f, 0.5f})), {0, 1, 0}));
  writeColour("wood_1024.tga", {255, 255, 0});
  EXPECT_EQ(load("newmtl m\nmap_Kd wood_1024.tga", {4, 4}).images.at(0).size, glm::ivec2(4));
  EXPECT_TRUE(mentions(load("newmtl m\nmap_Kd gone.<UDIM>.tga").warnings.at(0), {"gone.1001.tga"}));
}

TEST_F(Mtl, EachTextureHasItsOwnScaleAndOffset) {
  writeColour("a.tga", {128, 128, 255});
  const Model model = load("newmtl m\nmap_Kd -s 2 2 -o 0.5 0.5 a.tga\nnorm -s 3 5 a.tga");
  const glm::vec2 uv =
      model.materials[0].normalMap.imageFromUv * glm::vec3(model.vertices[2].uv, 1);
  EXPECT_TRUE(near({uv, 0}, {3, 1 - 5, 0}));
}

TEST_F(Mtl, ABumpMapIsUsedOnlyIfItHoldsNormals) {
  writeColour("normals.tga", {128, 128, 255});
  writeColour("heights.tga", glm::ivec3(200));
  const Material bumped = load("newmtl m\nmap_Bump -bm 0.5 normals.tga").materials[0];
  EXPECT_EQ(bumped.normalMap.image, 0);
  EXPECT_EQ(bumped.normalScale, 0.5f);
  EXPECT_TRUE(load("newmtl m\nbump heights.tga").images.empty());
}

TEST_F(Mtl, EveryFileThatItNamesIsLinked) {
  const std::string shine = folder_.write("shine.tga", "not read");
  const Model model = load("newmtl unused\nmap_Ks shine.tga");
  EXPECT_EQ(std::ranges::count(model.links, shine, &LinkedFile::path), 1);
}

TEST_F(Mtl, WhatCannotBeReadIsNamed) {
  const auto errorFor = [&](const std::string& mtl) { return errorFrom([&] { load(mtl); }); };
  EXPECT_TRUE(mentions(errorFor("newmtl m\nKd 0,1 0,8 0,1"), {"a.mtl", "line 2", "decimal comma"}));
  EXPECT_TRUE(mentions(errorFor("newmtl m\nmap_Kd -s 1,5 1 a.tga"), {"decimal comma"}));
  for (const std::string& utf16 : {std::string("\xFF\xFEn\0e\0", 6), std::string("\0n\0e", 4)}) {
    EXPECT_TRUE(mentions(errorFor(utf16), {"a.mtl", "UTF-16"}));
    for (const char* name : {"b.obj", "b.gltf"}) {
      EXPECT_TRUE(
          mentions(errorFrom([&] { loadModel(folder_.write(name, utf16)); }), {name, "UTF-16"}));
    }
  }
  EXPECT_TRUE(mentions(load("").warnings.at(0), {"material m", "grey"}));
  EXPECT_TRUE(mentions(load("newmtl m\nNs nan").warnings.at(0), {"a.mtl", "line 2"}));
}

}  // namespace
}  // namespace pelage
