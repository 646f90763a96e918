#include "settings/scene_document.h"

#include <optional>
#include <utility>

#include "core/atomic_file.h"
#include "core/error.h"
#include "core/files.h"
#include "settings/scene_file.h"
#include "settings/scene_paths.h"

namespace pelage {
namespace {

std::optional<std::string> textIfReadable(const std::string& path) {
  try {
    return readFile(path);
  } catch (const Error&) {
    return {};
  }
}

bool savesUnchanged(const std::string& text, const std::string& path) {
  try {
    return sceneText(parseScene(text, path), path) == text;
  } catch (const Error&) {
    return false;
  }
}

// "a.earlier.toml", or "a.earlier-2.toml" and so on where that holds something else.
std::string keepEarlier(const std::string& text, const std::string& path) {
  const std::string stem = utf8FromPath(pathFromUtf8(path).stem());
  for (int number = 1;; ++number) {
    std::string name =
        pathBeside(path, number == 1 ? stem + ".earlier.toml"
                                     : fmt::format("{}.earlier-{}.toml", stem, number));
    std::error_code unknown;
    if (!std::filesystem::exists(pathFromUtf8(name), unknown)) {
      writeFile(name, text);
      return name;
    }
    if (textIfReadable(name) == text) return name;
  }
}

}  // namespace

SceneDocument::SceneDocument(const std::string& input) {
  if (extensionOf(input) != ".toml" || input.starts_with(kBuiltinPrefix)) return;
  path_ = absolutePath(input);
  stamp_ = modificationStamp(path_);
  text_ = textIfReadable(path_).value_or("");
}

bool SceneDocument::changedOnDisk() const {
  return isFile(path_) && textIfReadable(path_) != text_;
}

bool SceneDocument::takeChange() {
  if (path_.empty()) return false;
  const std::int64_t stamp = modificationStamp(path_);
  return std::exchange(stamp_, stamp) != stamp && changedOnDisk();
}

void SceneDocument::forget() {
  text_.clear();
  stamp_ = 0;
  written_ = false;
}

std::string SceneDocument::save(const Scene& scene, const std::string& path) {
  std::string text = sceneText(scene, path);
  removeLeftovers({&path, 1});
  AtomicFile file(path);
  file.write(text);
  file.close();

  std::string kept;
  if (isFile(path)) {
    const std::string earlier = readFile(path);
    const bool ours = absolutePath(path) == path_;
    const bool changed = ours && earlier != text_;
    const bool losesNothing = earlier.empty() || earlier == text ||
                              (!changed && ((ours && written_) || savesUnchanged(earlier, path)));
    if (!losesNothing) kept = keepEarlier(earlier, path);
  }
  file.commit();
  path_ = absolutePath(path);
  text_ = std::move(text);
  stamp_ = 0;  // so that the next look reads it: another write may already have followed
  written_ = true;
  return kept;
}

}  // namespace pelage
