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

std::vector<std::string> vatPaths(const std::string& path) {
  const std::string extension = extensionOf(path);
  const std::string stem = path.substr(0, path.size() - extension.size());
  std::vector<std::string> paths;
  for (const VatFile& file : kVatFiles) {
    paths.push_back(extension == file.suffix ? path : stem + file.suffix);
  }
  return paths;
}

void refuseToReplaceCompanions(const std::string& path) {
  const std::vector<std::string> paths = vatPaths(path);
  const nlohmann::json earlier = earlierDescription(paths[VatFile::Description]);
  const auto isOurs = [&](const std::string& file, const VatFile& kind) {
    const nlohmann::json::json_pointer crc(fmt::format("/crc32/{}", kind.key));
    if (earlier.contains(crc)) return earlier[crc] == crcOfFile(file);
    return !earlier.is_null() && readFile(file).find(kind.signature) != std::string::npos;
  };
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (paths[i] == path || !isFile(paths[i]) || isOurs(paths[i], kVatFiles[i])) continue;
    fail(
        "{}: is not as Pelage wrote it, and exporting {} would replace it. Move it, or choose "
        "another name.",
        paths[i], path);
  }
}

std::uint32_t crcOfFile(const std::string& path) {
  const std::string bytes = readFile(path);
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

}  // namespace pelage
