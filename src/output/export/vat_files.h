#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pelage {

inline constexpr const char* kVatFormat = "pelage-vat";

// The files of a vertex-animation export whose mesh or description is `path`.
struct VatFiles {
  explicit VatFiles(const std::string& path);
  std::vector<std::string> all() const {
    return {mesh, description, positions, normals, godot, unity, three};
  }

  std::string mesh, description, positions, normals, godot, unity, three;
};

// The user names one file of the seven. This throws if another of them exists, and is not as an
// earlier export wrote it. The description holds their checksums.
void refuseToReplaceCompanions(const std::string& path);

std::uint32_t crcOfFile(const std::string& path);

}  // namespace pelage
