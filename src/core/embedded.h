#pragma once

#include <span>
#include <string_view>

namespace pelage {

struct EmbeddedFile {
  std::string_view name;  // "shaders/fur/solve.comp", "scenes/flag.toml", "font.otf"
  std::string_view bytes;
};

// Everything linked into the executable. Defined by tools/cmake/embed.cmake.
std::span<const EmbeddedFile> embeddedFiles();

// The file of that name, or null.
inline const EmbeddedFile* findEmbedded(std::string_view name) {
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (file.name == name) return &file;
  }
  return nullptr;
}

}  // namespace pelage
