#include "output/export/vat_files.h"

#include <libdeflate.h>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"

namespace pelage {
namespace {

// Null unless it is Pelage's.
nlohmann::json earlierDescription(const std::string& path) {
  if (!isFile(path)) return {};
  nlohmann::json json = nlohmann::json::parse(readFile(path), nullptr, false);
  return json.is_object() && json["format"] == kVatFormat ? json : nlohmann::json();
}

}  // namespace

VatFiles::VatFiles(const std::string& path) {
  const std::string extension = extensionOf(path);
  const std::string stem = path.substr(0, path.size() - extension.size());
  mesh = extension == ".glb" ? path : stem + ".glb";
  description = extension == ".json" ? path : stem + ".json";
  positions = stem + "_position.exr";
  normals = stem + "_normal.exr";
  godot = stem + ".gdshader";
  unity = stem + ".shader";
  three = stem + "_three.js";
}

void refuseToReplaceCompanions(const std::string& path) {
  const VatFiles files(path);
  const nlohmann::json earlier = earlierDescription(files.description);
  const auto refuse = [&](const std::string& file) {
    fail(
        "{}: is not as Pelage wrote it, and exporting {} would replace it. Move it, or choose "
        "another name.",
        file, path);
  };
  // The first release wrote no checksums, but it signed the mesh and the decoders.
  const auto check = [&](const std::string& file, const char* role, std::string_view signature) {
    if (file == path || !isFile(file)) return;
    if (earlier.is_null()) refuse(file);
    const nlohmann::json::json_pointer crc(fmt::format("/crc32/{}", role));
    const bool ours = earlier.contains(crc) ? earlier[crc] == crcOfFile(file)
                                            : readFile(file).find(signature) != std::string::npos;
    if (!ours) refuse(file);
  };
  check(files.description, "description", "");
  check(files.mesh, "mesh", R"("generator":"Pelage")");
  check(files.positions, "position_texture", "");
  check(files.normals, "normal_texture", "");
  check(files.godot, "godot", "// Plays a Pelage");
  check(files.unity, "unity", "// Plays a Pelage");
  check(files.three, "three", "// Plays a Pelage");
}

std::uint32_t crcOfFile(const std::string& path) {
  const std::string bytes = readFile(path);
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

}  // namespace pelage
