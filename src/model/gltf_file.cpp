// tinygltf turns the JSON into structs, but is kept from the files and the binary data: it checks
// no ranges, and refuses valid files that use meshopt, Draco or animation pointers.

#include "model/gltf_file.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/files.h"
#include "core/text.h"

namespace pelage {

namespace {

using Json = nlohmann::json;

struct GlbChunks {
  std::string_view json;
  std::string_view binary;
};

GlbChunks splitGlb(std::string_view bytes) {
  const auto word = [&](std::size_t offset) {
    std::uint32_t value = 0;
    if (offset + 4 > bytes.size()) failDamaged("is cut short");
    std::memcpy(&value, bytes.data() + offset, 4);
    return value;
  };
  if (word(4) != 2) fail("is glTF version {}. Export it as glTF 2.0.", word(4));
  if (word(8) > bytes.size()) {
    failDamaged("is cut short: it has {} of its {} bytes", bytes.size(), word(8));
  }
  bytes = bytes.substr(0, word(8));
  GlbChunks chunks;
  for (std::size_t offset = 12; offset + 8 <= bytes.size();
       offset += 8 + std::size_t{word(offset)}) {
    const std::string_view type = bytes.substr(offset + 4, 4);
    const std::string_view data = bytes.substr(offset + 8, word(offset));
    if (data.size() != word(offset)) failDamaged("has a chunk that is cut short");
    if (type == "JSON" && chunks.json.empty()) chunks.json = data;
    if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = data;
  }
  chunks.json = chunks.json.substr(0, chunks.json.find('\0'));  // some writers pad with zeros
  return chunks;
}

// Copying and writing JSON recurse, so a deeply nested file would overflow the stack.
void checkNesting(const Json& value, int depth = 0) {
  if (depth > 100) failDamaged("has JSON that is nested over 100 deep");
  if (!value.is_structured()) return;
  for (const Json& child : value) checkNesting(child, depth + 1);
}

std::span<Json> arrayIn(Json& object, const char* name) {
  const auto found = object.find(name);
  if (found == object.end()) return {};
  return found->get_ref<Json::array_t&>();
}

// -1 if there is none.
int indexIn(const Json& object, const char* name) {
  const double index = object.value(name, -1.0);
  if (index < -1 || index > 1e9) failDamaged("has {} {}, which is out of range", name, index);
  return static_cast<int>(index);
}

void checkSupported(Json& root) {
  const std::string version = root.value("asset", Json::object()).value("version", "");
  if (version.empty()) failDamaged("is not glTF: it has no asset version");
  if (!version.starts_with('2')) fail("is glTF version {}. Export it as glTF 2.0.", version);
  // A surface can still be drawn without its newer looks.
  constexpr std::array kAccepted{"KHR_draco_mesh_compression",
                                 "EXT_meshopt_compression",
                                 "KHR_mesh_quantization",
                                 "EXT_mesh_gpu_instancing",
                                 "KHR_materials_",
                                 "KHR_texture_",
                                 "EXT_texture_",
                                 "KHR_lights_",
                                 "EXT_lights_",
                                 "KHR_animation_pointer",
                                 "KHR_xmp"};
  for (const Json& required : arrayIn(root, "extensionsRequired")) {
    const auto& name = required.get_ref<const std::string&>();
    if (std::ranges::none_of(kAccepted,
                             [&](const char* known) { return name.starts_with(known); })) {
      fail("needs the glTF extension {}, which is not supported. Export it without that.", name);
    }
  }
}

void rewriteWhatTinygltfRefuses(Json& root) {
  for (Json& mesh : arrayIn(root, "meshes")) {
    for (Json& primitive : arrayIn(mesh, "primitives")) {
      if (!primitive.contains("indices")) continue;
      primitive["attributes"][kIndicesAttribute] = indexIn(primitive, "indices");
      primitive.erase("indices");
    }
  }
  for (Json& animation : arrayIn(root, "animations")) {
    for (Json& channel : arrayIn(animation, "channels")) {
      if (channel.contains("target") && !channel["target"].contains("node"))
        channel.erase("target");
    }
  }
  root.erase("cameras");
  root.erase("extensions");
}

// Empty if it cannot be decoded.
std::string decodeDataUri(const std::string& uri) {
  std::vector<unsigned char> bytes;
  std::string type;
  const std::string anyType =
      "data:application/octet-stream;base64," + uri.substr(uri.find(',') + 1);
  tinygltf::DecodeDataURI(&bytes, type, anyType, 0, false);
  return {bytes.begin(), bytes.end()};
}

}  // namespace

GltfFile::GltfFile(std::string_view bytes, std::string path) : path_(std::move(path)) {
  const GlbChunks chunks = bytes.starts_with("glTF") ? splitGlb(bytes) : GlbChunks{.json = bytes};
  binaryChunk_ = chunks.binary;
  if (!trimmed(chunks.json).starts_with('{')) {
    fail("is not a glTF file. Give it the extension of its real format, or export it again.");
  }
  std::string json;
  try {
    json = takeResources(chunks.json);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    failDamaged("has invalid JSON ({})", message.substr(message.find(' ') + 1, 200));
  }
  std::string error;
  std::string ignored;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&document_, &error, &ignored, json.data(),
                                                static_cast<unsigned>(json.size()), "")) {
    const std::vector<std::string> lines = splitList(error, '\n');
    failDamaged("is not valid glTF ({})",
                lines.empty() ? "a required part is missing" : lines.back());
  }
  bufferBytes_.resize(buffers_.size());
  viewBytes_.resize(document_.bufferViews.size());
}

// Returns the JSON that is left for tinygltf.
std::string GltfFile::takeResources(std::string_view json) {
  Json root = Json::parse(json);
  checkNesting(root);
  checkSupported(root);
  const auto take = [&](const char* name, std::vector<Resource>& resources) {
    for (const Json& item : arrayIn(root, name)) {
      resources.push_back(
          {item.value("name", ""), item.value("uri", ""), indexIn(item, "bufferView")});
    }
    root.erase(name);
  };
  take("buffers", buffers_);
  take("images", images_);
  rewriteWhatTinygltfRefuses(root);
  return root.dump();
}

std::string_view GltfFile::buffer(int index) {
  const std::string& uri = gltfItem(buffers_, index, "buffer").uri;
  std::optional<std::string_view>& bytes = bufferBytes_[index];
  if (bytes) return *bytes;
  if (uri.empty()) return bytes.emplace(index == 0 ? binaryChunk_ : std::string_view());
  if (uri.starts_with("data:")) return bytes.emplace(storage_.emplace_back(decodeDataUri(uri)));
  const std::optional<std::string> path = findLinkedFile(path_, uri);
  if (!path)
    fail("its buffer {} is missing, or is not a local file. Put it beside the model.", uri);
  return bytes.emplace(storage_.emplace_back(readFile(*path)));
}

TextureSource GltfFile::image(int index) {
  const Resource& image = gltfItem(images_, index, "image");
  const std::string label = image.name.empty() ? std::to_string(index) : image.name;
  if (image.view >= 0) return {label, std::string(view(image.view))};
  if (image.uri.starts_with("data:")) return {label, decodeDataUri(image.uri)};
  return {.name = image.uri};
}

const tinygltf::Value& gltfExtension(const tinygltf::ExtensionMap& extensions, const char* name) {
  static const tinygltf::Value absent;
  const auto found = extensions.find(name);
  return found == extensions.end() ? absent : found->second;
}

const tinygltf::Value& gltfMember(const tinygltf::Value& object, const std::string& name) {
  static const tinygltf::Value absent;
  return object.IsObject() ? object.Get(name) : absent;
}

int gltfInteger(const tinygltf::Value& object, const std::string& name, int fallback) {
  const tinygltf::Value& value = gltfMember(object, name);
  return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

float gltfNumber(const tinygltf::Value& object, const char* name, float fallback) {
  const tinygltf::Value& value = gltfMember(object, name);
  if (!value.IsNumber()) return fallback;
  return gltfVector(std::array{value.GetNumberAsDouble()}, glm::vec<1, float>(0)).x;
}

std::vector<double> gltfNumbers(const tinygltf::Value& object, const char* name) {
  const tinygltf::Value& list = gltfMember(object, name);
  std::vector<double> numbers(list.ArrayLen());
  for (int i = 0; i < std::ssize(numbers); ++i) numbers[i] = list.Get(i).GetNumberAsDouble();
  return numbers;
}

}  // namespace pelage
