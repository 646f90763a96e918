#include "model/gltf/file.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/files.h"
#include "core/text.h"
#include "model/linked_files.h"
#include "model/model_text.h"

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

void checkSupported(GltfValue root) {
  const std::string_view version = root["asset"]["version"].text();
  if (version.empty()) failDamaged("is not glTF: it has no asset version");
  if (!version.starts_with('2')) fail("is glTF version {}. Export it as glTF 2.0.", version);
  // A surface can still be drawn without its newer looks.
  constexpr std::array kAccepted{"KHR_draco_mesh_compression",
                                 "EXT_meshopt_compression",
                                 "KHR_meshopt_compression",
                                 "KHR_node_visibility",
                                 "KHR_mesh_quantization",
                                 "EXT_mesh_gpu_instancing",
                                 "KHR_materials_",
                                 "KHR_texture_",
                                 "EXT_texture_",
                                 "KHR_lights_",
                                 "EXT_lights_",
                                 "KHR_animation_pointer",
                                 "KHR_xmp"};
  for (const GltfValue required : root["extensionsRequired"].items()) {
    const std::string_view name = required.text();
    if (std::ranges::none_of(kAccepted,
                             [&](const char* known) { return name.starts_with(known); })) {
      fail("needs the glTF extension {}, which is not supported. Export it without that.", name);
    }
  }
}

// Base64 (RFC 4648), in either alphabet. Padding and line breaks are skipped.
std::string decodeDataUri(std::string_view uri) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr unsigned kNoDigit = 64;
  std::array<std::uint8_t, 256> values{};
  values.fill(kNoDigit);
  for (std::size_t i = 0; i < kDigits.size(); ++i) values[kDigits[i]] = i;
  values['-'] = values['+'];
  values['_'] = values['/'];

  std::string bytes;
  bytes.reserve(uri.size() / 4 * 3);
  unsigned pending = 0;
  unsigned bits = 0;
  for (const unsigned char c : uri.substr(uri.find(',') + 1)) {
    if (values[c] == kNoDigit) continue;
    pending = pending << 6U | values[c];
    bits += 6;
    if (bits >= 8) bytes += static_cast<char>(pending >> (bits -= 8));
  }
  return bytes;
}

}  // namespace

GltfFile::GltfFile(std::string_view bytes, std::string path) : path_(std::move(path)) {
  const GlbChunks chunks = bytes.starts_with("glTF") ? splitGlb(bytes) : GlbChunks{.json = bytes};
  binaryChunk_ = chunks.binary;
  checkNotUtf16(chunks.json);
  if (!trimmed(chunks.json).starts_with('{')) {
    fail("is not a glTF file. Give it the extension of its real format, or export it again.");
  }
  try {
    json_ = std::make_shared<const Json>(Json::parse(withoutBom(chunks.json)));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    failDamaged("has invalid JSON ({})", asUtf8(message.substr(message.find(' ') + 1, 200)));
  }
  root_ = GltfValue(*json_, "the file");
  checkSupported(root_);
  bufferBytes_.resize(root_["buffers"].size());
  viewBytes_.resize(root_["bufferViews"].size());
}

std::string_view GltfFile::buffer(int index) {
  const std::string_view uri = root_["buffers"].item(index, "buffer")["uri"].text();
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
  const GltfValue image = root_["images"].item(index, "image");
  const std::string_view name = image["name"].text();
  const std::string_view uri = image["uri"].text();
  const std::string label = name.empty() ? std::to_string(index) : std::string(name);
  if (const int stored = image["bufferView"].index(); stored >= 0) return {label, view(stored)};
  if (uri.starts_with("data:")) return {label, storage_.emplace_back(decodeDataUri(uri))};
  return {.name = std::string(uri)};
}

}  // namespace pelage
