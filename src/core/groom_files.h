#pragma once

#include "core/files.h"

namespace pelage {

// Whether the name is that of a file that can hold only a groom.
inline bool namesGroom(std::string_view path) {
  const std::string extension = extensionOf(path);
  return extension == ".abc" || extension == ".hair" || extension == ".tfx";
}

}  // namespace pelage
