#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace pelage {

// A buffer view as EXT_meshopt_compression or KHR_meshopt_compression describes it.
struct MeshoptView {
  std::string_view bytes;
  std::string_view mode;
  std::string_view filter;
  std::size_t count = 0;
  std::size_t stride = 0;
};

// Nothing if the data is damaged.
std::optional<std::string> decodeMeshopt(const MeshoptView& view);

}  // namespace pelage
