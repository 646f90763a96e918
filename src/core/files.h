#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace pelage {

// Paths are UTF-8. One that starts with this names a built-in: "builtin:colossus/colossus.glb".
inline constexpr std::string_view kBuiltinPrefix = "builtin:";

inline constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{2000} << 20U;

// The bytes of a local regular file or an embedded one.
std::string readFile(const std::string& path);

// Whether `path` names a local regular file or an embedded one.
bool isFile(const std::string& path);

// Changes whenever the file is written, made or removed. 0 for a built-in or a missing file.
std::int64_t modificationStamp(const std::string& path);

std::filesystem::path pathFromUtf8(std::string_view path);
std::string utf8FromPath(const std::filesystem::path& path);

// Without its folder.
std::string fileNameOf(std::string_view path);

// In lower case, with its dot: ".glb".
std::string extensionOf(std::string_view path);

// The path of `name`, which `file` mentions: relative to that file's folder unless it is absolute.
std::string pathBeside(std::string_view file, std::string_view name);

// `text` without a leading UTF-8 byte-order mark.
std::string_view withoutBom(std::string_view text);

}  // namespace pelage
