#pragma once

#include <string>
#include <string_view>

namespace pelage {

// Paths are UTF-8. One that starts with this names a built-in: "builtin:colossus/colossus.glb".
inline constexpr std::string_view kBuiltinPrefix = "builtin:";

// The bytes of a local regular file or an embedded one.
std::string readFile(const std::string& path);

}  // namespace pelage
