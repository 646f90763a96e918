#include "core/files.h"

#include <cerrno>
#include <chrono>
#include <fstream>
#include <system_error>

#include "core/embedded.h"
#include "core/error.h"
#include "core/platform.h"
#include "core/text.h"

namespace pelage {

namespace fs = std::filesystem;

std::string readFile(const std::string& path) {
  if (path.starts_with(kBuiltinPrefix)) {
    const EmbeddedFile* file = findEmbedded(std::string_view(path).substr(kBuiltinPrefix.size()));
    if (file == nullptr) fail("{}: no such built-in file. Check the name.", path);
    return std::string(file->bytes);
  }
  const fs::path native = pathFromUtf8(path);
  std::error_code error;
  const fs::file_status status = fs::status(native, error);
  if (status.type() == fs::file_type::not_found) fail("{}: no such file. Check the path.", path);
  if (error) fail("{}: cannot be read ({}). Check the path.", path, error.message());
  // A pipe or a device could block, or never end.
  if (!fs::is_regular_file(status)) {
    fail("{}: is {}. Name an ordinary file.", path,
         fs::is_directory(status) ? "a folder" : "not a regular file");
  }
  const std::uintmax_t size = fs::file_size(native, error);
  if (!error && size > kMaxFileBytes) {
    fail("{}: is {} MiB, and the limit is {} MiB. Use a smaller file.", path, size >> 20U,
         kMaxFileBytes >> 20U);
  }
  std::ifstream stream(native, std::ios::binary);
  if (error || !stream) {
    fail("{}: cannot be opened ({}). Check its permissions.", path,
         std::generic_category().message(errno));
  }
  std::string bytes(size, '\0');
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    fail("{}: could not be read to its end. Try again once it is fully written.", path);
  }
  return bytes;
}

bool isFile(const std::string& path) {
  if (path.starts_with(kBuiltinPrefix)) {
    return findEmbedded(std::string_view(path).substr(kBuiltinPrefix.size())) != nullptr;
  }
  std::error_code error;
  return fs::is_regular_file(pathFromUtf8(path), error);
}

std::int64_t modificationStamp(const std::string& path) {
  if (path.starts_with(kBuiltinPrefix)) return 0;
  const fs::path native = pathFromUtf8(path);
  std::error_code error;
  const auto written = fs::last_write_time(native, error);
  if (error) return 0;
  // The size tells apart two writes within one tick of a coarse file-system clock.
  return written.time_since_epoch().count() ^
         static_cast<std::int64_t>(fs::file_size(native, error));
}

fs::path pathFromUtf8(std::string_view path) {
  return nativeText(path);
}

std::string utf8FromPath(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string fileNameOf(std::string_view path) {
  return utf8FromPath(pathFromUtf8(path).filename());
}

std::string extensionOf(std::string_view path) {
  return lowerCase(utf8FromPath(pathFromUtf8(path).extension()));
}

std::string pathBeside(std::string_view file, std::string_view name) {
  if (name.starts_with(kBuiltinPrefix)) return std::string(name);
  if (file.starts_with(kBuiltinPrefix) && !pathFromUtf8(name).is_absolute()) {
    const fs::path folder = pathFromUtf8(file.substr(kBuiltinPrefix.size())).parent_path();
    return std::string(kBuiltinPrefix) +
           utf8FromPath((folder / pathFromUtf8(name)).lexically_normal());
  }
  return utf8FromPath(pathFromUtf8(file).parent_path() / pathFromUtf8(name));
}

std::string_view withoutBom(std::string_view text) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  return text.starts_with(kBom) ? text.substr(kBom.size()) : text;
}

}  // namespace pelage
