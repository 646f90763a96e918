// Damaged files must end in an Error, or in a model that is safe to pose and groom.

#include <algorithm>
#include <random>

#include "core/error.h"
#include "core/utf8.h"
#include "core/vectors.h"
#include "groom/groom.h"
#include "model/analysis/analysis.h"
#include "model/animator.h"
#include "model/fbx_builder.h"
#include "model/gltf_builder.h"
#include "model/material.h"

namespace pelage {
namespace {

void checkMesh(const Model& model) {
  for (const glm::uvec3 t : model.triangles)
    ASSERT_LT(std::max({t.x, t.y, t.z}), model.vertices.size());
  for (const Vertex& v : model.vertices) {
    ASSERT_TRUE(isFinite(v.position) && isFinite(v.normal) && isFinite(v.smoothNormal) &&
                isFinite(v.uv));
  }
  for (const Influence influence : model.influences)
    ASSERT_LT(influence.joint, model.joints.size());
  std::size_t triangles = 0;
  for (const Part& part : model.parts) {
    ASSERT_TRUE(part.firstTriangle == triangles && part.material < model.materials.size());
    ASSERT_TRUE(isUtf8(part.name));
    triangles += part.triangleCount;
  }
  ASSERT_EQ(triangles, model.triangles.size());
}

void checkMaterials(const Model& model) {
  for (const Material& material : model.materials) {
    ASSERT_TRUE(isUtf8(material.name) && isFinite(material.baseColour) &&
                isFinite(material.emission));
    for (TextureUse Material::*map : kMaterialMaps) {
      const TextureUse& use = material.*map;
      ASSERT_TRUE(use.image < 0 || !model.images.at(use.image).pixels.empty());
      ASSERT_TRUE(!use.secondUvs || model.secondUvs.size() == model.vertices.size());
    }
  }
}

// False if the file is refused.
bool useIfItLoads(const std::string& path, bool groom) {
  std::shared_ptr<const Model> model;
  try {
    model = std::make_shared<const Model>(readBody(loadModel(path)));
  } catch (const Error& error) {
    EXPECT_TRUE(mentions(error.what(), {path}));
    EXPECT_TRUE(std::string_view(error.what()).ends_with('.')) << "no remedy in: " << error.what();
    return false;
  }
  checkMesh(*model);
  checkMaterials(*model);
  Animator animator(*model, {});
  const PosedMesh mesh = poseMesh(*model, animator.poseAt(0.3));
  EXPECT_TRUE(std::ranges::all_of(mesh.positions, isFinite<3>));
  EXPECT_TRUE(isFinite(measureExtent(*model, {})->start.size()));
  if (groom) Groom(model, {}, UpAxis::Y).reserve(1);
  return true;
}

// A loader that refused every file, or that noticed no damage, would otherwise pass.
void expectBothOutcomes(unsigned loaded, unsigned rounds) {
  EXPECT_GT(loaded, rounds / 10);
  EXPECT_LT(loaded, rounds * 3 / 4);
}

std::string withBytesChanged(std::string bytes, std::mt19937& random) {
  constexpr std::string_view kLikely = "0123456789-./ \n\\e";
  for (std::size_t edits = 1 + random() % 3; edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = random() % bytes.size();
    const std::size_t kind = random() % 16;
    if (kind == 0)
      bytes.resize(at);
    else if (kind < 3)
      bytes.erase(at, 1 + random() % 4);
    else
      bytes[at] = kind < 9 ? kLikely[random() % kLikely.size()] : static_cast<char>(random());
  }
  return bytes;
}

void changeOneValue(Json& root, std::mt19937& random) {
  static const Json odd = Json::parse(
      R"([-1, 0, 1, 2, 3, 4, 7, 255, 5120, 5125, 65536, 2147483647, 4294967296, 18446744073709551615,
          1e20, 1e39, -1e300, 0.5, null, true, "", "VEC2", "MAT4", [], {}, [0, 0], [[]]])");
  const Json leaves = root.flatten();
  auto leaf = leaves.begin();
  for (std::size_t skip = random() % leaves.size(); skip > 0; --skip) ++leaf;
  Json::json_pointer place(leaf.key());
  if (random() % 6 == 0 && !place.parent_pointer().empty()) place.pop_back();
  root[place] = odd[random() % odd.size()];
}

void addEverything(GltfBuilder& gltf) {
  addSkin(gltf);
  addSparseMorph(gltf);
  addTexture(gltf);
  gltf.json["materials"][0].merge_patch(Json::parse(R"({"alphaMode": "BLEND",
      "occlusionTexture": {"index": 0, "texCoord": 1, "strength": 0.5},
      "normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}},
      "extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.2}}})"));
  gltf.json["nodes"][1]["matrix"] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  gltf.json["nodes"][0]["children"] = {2};
  gltf.primitive()["indices"] = gltf.add<std::uint16_t>("SCALAR", {0, 1, 2});
  gltf.animate(0, 0, "weights", {0, 1}, {0, 0, 0, 0, 1, 0}, "CUBICSPLINE");
  gltf.animate(0, 2, "rotation", {0, 1}, {0, 0, 0, 1, 0, 1, 0, 0});
  gltf.animate(0, 3, "scale", {0, 0.2f, 1}, {1, 1, 1, 2, 2, 2, 1, 1, 1}, "STEP");
}

void mutateGltf(unsigned rounds) {
  for (const auto prepare : {addEverything, compressWithMeshopt, compressWithDraco}) {
    GltfBuilder gltf;
    prepare(gltf);
    ASSERT_EQ(gltf.error(), "");
    unsigned loaded = 0;
    const Json json = gltf.json;
    const std::string binary = gltf.binary;
    for (unsigned seed = 0; seed < rounds; ++seed) {
      SCOPED_TRACE(seed);
      std::mt19937 random(seed);
      gltf.json = json;
      gltf.binary = seed % 4 == 0 ? withBytesChanged(binary, random) : binary;
      if (seed % 4 > 1) changeOneValue(gltf.json, random);
      const std::string bytes = seed % 4 == 1 ? withBytesChanged(gltf.glb(), random) : gltf.glb();
      if (useIfItLoads(gltf.folder.write("model.glb", bytes), seed % 25 == 0)) ++loaded;
    }
    expectBothOutcomes(loaded, rounds);
  }
}

void mutateObj(unsigned rounds) {
  const std::string obj =
      "mtllib a.mtl\nv 0 0 0 1 0 0\nv 2 0 0\nv 2 2 0\nv 1 0.5 0\nv 0 2 1e-1\nvt 0 0\nvt 1 1\n"
      "vn 0 0 1\ng one\nusemtl m\ns 1\nf 1/1/1 2/2/1 3/1/1 4/2/1 5/1/1\no two\nf -1 -2 -3\n";
  const std::string mtl = "newmtl m\nKd 0.5 0.5 0.5\nNs 10\nmap_Kd -clamp on a.pgm\nmap_d b.pgm\n";
  const TempFolder folder;
  folder.write("b.pgm", "P5 1 3 255 abc");
  unsigned loaded = 0;
  for (unsigned seed = 0; seed < rounds; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    folder.write("a.mtl", withBytesChanged(mtl, random));
    folder.write("a.pgm", withBytesChanged("P5 2 2 255 abcd", random));
    if (useIfItLoads(folder.write("a.obj", withBytesChanged(obj, random)), seed % 25 == 0))
      ++loaded;
  }
  expectBothOutcomes(loaded, rounds);
}

void mutateFbx(unsigned rounds) {
  FbxBuilder fbx;
  const FbxBuilder::Id clip = fbx.addClip("Wave");
  const FbxBuilder::Id bone = fbx.addBone("Arm", fbx.node, {0, 1, 0}, {2, 3}, {1, 0.5});
  fbx[bone].set("Lcl Translation", {0, 1, 0}).set("RotationPivot", {1, 0, 0});
  fbx.animate(clip, bone, "Lcl Rotation", "X", {0, 2}, {0, 270});
  fbx.animate(clip, fbx.addBlendShape("Smile", 0, {0, 0, 1}), "DeformPercent", "DeformPercent",
              {0, 1}, {0, 100});
  fbx.addTexture(fbx.add("Material", "Hide", "", fbx.node), "DiffuseColor", "a.pgm",
                 "P5 1 1 255 a");
  for (const bool binary : {false, true}) {
    const std::string bytes = fbx.bytes(binary);
    unsigned loaded = 0;
    for (unsigned seed = 0; seed < rounds; ++seed) {
      SCOPED_TRACE(seed);
      std::mt19937 random(seed);
      const std::string path = fbx.folder.write("a.fbx", withBytesChanged(bytes, random));
      if (useIfItLoads(path, seed % 25 == 0)) ++loaded;
    }
    expectBothOutcomes(loaded, rounds);
  }
}

TEST(Mutations, AreRefusedOrUsable) {
  mutateGltf(200);
  mutateFbx(200);
  mutateObj(200);
}

TEST(SlowMutations, AreRefusedOrUsable) {
  mutateGltf(8000);
  mutateObj(8000);
}

TEST(SlowMutations, OfFbxAreRefusedOrUsable) {
  mutateFbx(8000);
}

}  // namespace
}  // namespace pelage
