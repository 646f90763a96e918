#include "model/finish.h"
#include "model/material.h"
#include "output/export/gltf.h"
#include "support/test_files.h"

namespace pelage {
namespace {

TEST(MaterialExport, EveryFieldSurvivesBeingReadAgain) {
  const glm::mat3x2 turned{{0, -2}, {3, 0}, {0.5f, 0.25f}};
  const Material written{.name = "glass",
                         .baseColour = {0.5f, 0.25f, 1, 0.75f},
                         .emission = {4, 2, 0},
                         .roughness = 0.25f,
                         .metallic = 0.5f,
                         .blended = true,
                         .transmission = 0.5f,
                         .normalScale = 2,
                         .occlusionStrength = 0.5f,
                         .doubleSided = false,
                         .baseColourMap = {0, Wrap::Clamp},
                         .normalMap = {.image = 1, .imageFromUv = turned},
                         .occlusionMap = {.image = 2, .secondUvs = true},
                         .emissionMap = {3},
                         .metallicRoughnessMap = {4},
                         .transmissionMap = {5}};
  Model source{
      .vertices = {{.position = {0, 0, 0}}, {.position = {0, 0, 1}}, {.position = {1, 0, 0}}},
      .secondUvs = {{1, 2}, {3, 4}, {5, 6}},
      .triangles = {{0, 1, 2}},
      .materials = {written},
      .hasUvs = true};
  for (int i = 0; i < 6; ++i) source.images.push_back({{1, 1}, {glm::u8vec4(40 * i)}});
  const auto model = std::make_shared<const Model>(finishModel(source));
  SurfaceData surface;
  for (const Vertex& vertex : model->vertices) {
    surface.positions.push_back(vertex.position);
    surface.normals.push_back(vertex.normal);
  }

  // A vertex animation's lookup takes the second set of UVs.
  for (const std::vector<glm::vec2>& lookup :
       {std::vector<glm::vec2>(), std::vector<glm::vec2>(3)}) {
    const TempFolder folder;
    ExportContents contents;
    contents.model = model;
    AtomicFile file(folder.path("a.glb"));
    Gltf gltf(contents, file);
    gltf.addBody(surface, lookup);
    gltf.write();
    file.commit();

    const Model again = loadModel(folder.path("a.glb"));
    const Material& read = again.materials.at(0);
    const auto factors = [](const Material& m) {
      return std::tie(m.name, m.baseColour, m.emission, m.roughness, m.metallic, m.blended,
                      m.transmission, m.normalScale, m.occlusionStrength, m.doubleSided);
    };
    EXPECT_TRUE(factors(read) == factors(written));
    EXPECT_EQ(again.secondUvs, source.secondUvs);
    for (TextureUse Material::*map : kMaterialMaps) {
      const TextureUse& a = read.*map;
      const TextureUse& b = written.*map;
      EXPECT_EQ(again.images.at(a.image).pixels, source.images[b.image].pixels);
      EXPECT_TRUE(a.secondUvs == b.secondUvs && a.wrapU == b.wrapU);
      EXPECT_LT(glm::length((a.imageFromUv - b.imageFromUv) * glm::vec3(1, 2, 3)), 1e-5f);
    }
  }
}

}  // namespace
}  // namespace pelage
