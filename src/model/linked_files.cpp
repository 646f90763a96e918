#include "model/linked_files.h"

#include <algorithm>

#include "core/files.h"
#include "core/text.h"
#include "core/utf8.h"
#include "model/model_text.h"

namespace pelage {

namespace {

std::optional<std::string> findIgnoringCase(const std::string& path) {
  const std::filesystem::path native = pathFromUtf8(path);
  const std::string wanted = lowerCase(utf8FromPath(native.filename()));
  std::error_code error;
  for (std::filesystem::directory_iterator entry(native.parent_path() / ".", error), end;
       !error && entry != end; entry.increment(error)) {
    const std::string found = utf8FromPath(entry->path());
    if (lowerCase(utf8FromPath(entry->path().filename())) == wanted && isFile(found)) return found;
  }
  return {};
}

}  // namespace

std::optional<std::string> findLinkedFile(const std::string& modelPath, std::string_view name) try {
  std::vector<std::string> names{unescapeBytes(name), std::string(name)};
  std::string slashed = names[0];
  std::ranges::replace(slashed, '\\', '/');
  names.push_back(slashed);
  names.push_back(slashed.substr(slashed.rfind('/') + 1));
  for (std::string& candidate : names) {
    candidate = pathBeside(modelPath, candidate);
    if (isFile(candidate)) return candidate;
  }
  for (const std::string& candidate : names) {
    if (std::optional<std::string> found = findIgnoringCase(candidate)) return found;
  }
  return {};
} catch (const std::filesystem::filesystem_error&) {
  return {};  // Windows has no such names as those that are not UTF-8
}

std::optional<std::string> followLink(Model& model, const std::string& modelPath,
                                      std::string_view name) {
  std::optional<std::string> found = findLinkedFile(modelPath, name);
  const std::string path = found.value_or(
      pathBeside(modelPath, asUtf8(unescapeBytes(name.substr(name.find_last_of("/\\") + 1)))));
  model.links.push_back({path, modificationStamp(path)});
  return found;
}

void noteLink(Model& model, const std::string& modelPath, std::string_view name) {
  if (name.empty() || name.starts_with("data:")) return;
  if (const std::optional<std::string> path = findLinkedFile(modelPath, name)) {
    model.links.push_back({*path, modificationStamp(*path)});
  }
}

}  // namespace pelage
