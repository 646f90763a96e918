#include "model/gltf_builder.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "support/tga.h"

namespace pelage {

namespace {

std::vector<float> unitTriangle() {
  return {0, 0, 0, 1, 0, 0, 0, 1, 0};
}

int append(Json& list, const Json& item) {
  list.push_back(item);
  return static_cast<int>(list.size()) - 1;
}

}  // namespace

GltfBuilder::GltfBuilder()
    : json(Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
                           "nodes": [{"name": "body", "mesh": 0}]})")) {
  attributes()["POSITION"] = add("VEC3", unitTriangle());
}

int GltfBuilder::view(std::string_view bytes) {
  const Json view{{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}};
  binary += bytes;
  binary.resize((binary.size() + 3) / 4 * 4);
  json["buffers"][0]["byteLength"] = binary.size();
  return append(json["bufferViews"], view);
}

int GltfBuilder::accessor(const std::string& type, int component, std::size_t numbers,
                          bool normalised, std::string_view bytes) {
  const int width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
  const int stored = view(bytes);
  return append(json["accessors"], {{"bufferView", stored},
                                    {"type", type},
                                    {"componentType", component},
                                    {"count", numbers / width},
                                    {"normalized", normalised}});
}

void GltfBuilder::animate(int clip, int node, const std::string& path,
                          const std::vector<float>& times, const std::vector<float>& values,
                          const std::string& interpolation) {
  const int input = add("SCALAR", times);
  const int output = add(path == "weights"    ? "SCALAR"
                         : path == "rotation" ? "VEC4"
                                              : "VEC3",
                         values);
  Json& animation = json["animations"][clip];
  const int sampler =
      append(animation["samplers"],
             {{"input", input}, {"output", output}, {"interpolation", interpolation}});
  append(animation["channels"],
         {{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}});
}

std::string GltfBuilder::glb() const {
  std::string text = json.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t value) {
    return std::string(bytesOf(std::vector{static_cast<std::uint32_t>(value)}));
  };
  return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" +
         text + word(binary.size()) + std::string("BIN\0", 4) + binary;
}

void addSkin(GltfBuilder& gltf) {
  for (int joint = 1; joint <= 5; ++joint) {
    append(gltf.json["nodes"], {{"translation", {joint, 0, 0}}});
    append(gltf.json["scenes"][0]["nodes"], joint);
    append(gltf.json["skins"][0]["joints"], joint);
  }
  gltf.json["nodes"][0]["skin"] = 0;
  gltf.attributes()["JOINTS_0"] =
      gltf.add<std::uint8_t>("VEC4", {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3});
  gltf.attributes()["WEIGHTS_0"] = gltf.add("VEC4", std::vector<std::uint8_t>(12, 51), true);
  gltf.attributes()["JOINTS_1"] = gltf.add("VEC4", std::vector<std::uint16_t>(12, 4));
  gltf.attributes()["WEIGHTS_1"] = gltf.add("VEC4", std::vector<float>(12, 0.05f));
}

void addSparseMorph(GltfBuilder& gltf) {
  const Json sparse{
      {"count", 1},
      {"indices", {{"bufferView", gltf.view("\1")}, {"componentType", 5121}}},
      {"values", {{"bufferView", gltf.view(GltfBuilder::bytesOf<float>({0, 0, 2}))}}}};
  gltf.primitive()["targets"][0]["POSITION"] =
      append(gltf.json["accessors"],
             {{"type", "VEC3"}, {"componentType", 5126}, {"count", 3}, {"sparse", sparse}});
}

void addTexture(GltfBuilder& gltf) {
  gltf.attributes()["TEXCOORD_0"] =
      gltf.add<std::uint16_t>("VEC2", {0, 0, 65535, 0, 0, 65535}, true);
  gltf.json["images"][0]["bufferView"] = gltf.view(greyImage({2, 2}, [](int, int) { return 9; }));
  gltf.json["samplers"][0]["wrapS"] = 33071;
  gltf.json["textures"][0] = {{"source", 0}, {"sampler", 0}};
  gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
  gltf.primitive()["material"] = 0;
}

void compressWithMeshopt(GltfBuilder& gltf) {
  std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
  packed.resize(
      meshopt_encodeVertexBuffer(packed.data(), packed.size(), unitTriangle().data(), 3, 12));
  const int stored = gltf.view(GltfBuilder::bytesOf(packed));
  Json extension = gltf.json["bufferViews"][stored];
  extension.update({{"byteStride", 12}, {"count", 3}, {"mode", "ATTRIBUTES"}});
  gltf.json["buffers"][1] = {{"byteLength", 1'000'000}};  // the fallback, which has no data
  gltf.json["bufferViews"][0] = {
      {"buffer", 1}, {"byteLength", 36}, {"extensions", {{"EXT_meshopt_compression", extension}}}};
  gltf.json["extensionsRequired"][0] = "EXT_meshopt_compression";
}

void compressWithDraco(GltfBuilder& gltf) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const std::vector<float> corners = unitTriangle();
  builder.SetAttributeValuesForFace(id, draco::FaceIndex(0), corners.data(), &corners[3],
                                    &corners[6]);
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
  gltf.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", gltf.view({packed.data(), packed.size()})},
      {"attributes", {{"POSITION", id}}}};
  gltf.primitive()["indices"] =
      append(gltf.json["accessors"], {{"type", "SCALAR"}, {"componentType", 5123}, {"count", 3}});
  gltf.json["accessors"][0].erase("bufferView");
  gltf.json["extensionsRequired"][0] = "KHR_draco_mesh_compression";
}

}  // namespace pelage
