#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace pelage {

inline constexpr const char* kVatFormat = "pelage-vat";

// The files of a vertex-animation export. The description holds the others' checksums, by key.
struct VatFile {
  enum Index { Description, Mesh, Positions, Normals, Godot, Unity, Three };

  const char* key;
  const char* suffix;
  const char* signature;  // tells Pelage's own file where there is no checksum
};
inline constexpr std::array<VatFile, 7> kVatFiles{{{"description", ".json", ""},
                                                   {"mesh", ".glb", R"("generator":"Pelage")"},
                                                   {"position_texture", "_position.exr", ""},
                                                   {"normal_texture", "_normal.exr", ""},
                                                   {"godot", ".gdshader", "// Plays a Pelage"},
                                                   {"unity", ".shader", "// Plays a Pelage"},
                                                   {"three", "_three.js", "// Plays a Pelage"}}};

// In that order. `path` is the mesh's or the description's.
std::vector<std::string> vatPaths(const std::string& path);

// Throws if one of the files besides `path` exists, and is not as an earlier export wrote it.
void refuseToReplaceCompanions(const std::string& path);

std::uint32_t crcOfFile(const std::string& path);

}  // namespace pelage
