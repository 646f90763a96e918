#include "settings/scene_paths.h"

#include <algorithm>
#include <filesystem>

#include "core/embedded.h"
#include "core/files.h"
#include "settings/table.h"

namespace pelage {

bool namesFile(const Setting& setting, const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return setting.type == SettingType::Path && text != nullptr && !text->empty() &&
         std::find(setting.choices.begin(), setting.choices.end(), *text) == setting.choices.end();
}

std::vector<std::string> pathsNamedBy(const Scene& scene) {
  std::vector<std::string> paths;
  const auto add = [&](const Setting& setting, const Value& value) {
    if (namesFile(setting, value)) paths.push_back(std::get<std::string>(value));
  };
  for (const Setting& setting : settingsTable()) add(setting, setting.get(scene.settings));
  for (const SceneObject& object : scene.objects) {
    paths.push_back(object.model);
    for (const auto& [key, value] : object.overrides) add(settingNamed(key), value);
    for (const SceneLayer& layer : object.layers) {
      for (const auto& [key, value] : layer.values) add(settingNamed(key), value);
    }
  }
  return paths;
}

std::string absolutePath(const std::string& path) {
  if (path.starts_with(kBuiltinPrefix)) return path;
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(pathFromUtf8(path), error);
  if (error) return path;
  // Links to folders stay as named, so that they move with the project, unless ".." follows one.
  if (std::find(whole.begin(), whole.end(), "..") == whole.end()) {
    return utf8FromPath(whole.lexically_normal());
  }
  const auto folder = std::filesystem::weakly_canonical(whole.parent_path(), error);
  return utf8FromPath(error ? whole : folder / whole.filename());
}

std::string pathFromSceneFile(const std::string& sceneFile, const std::string& written) {
  std::string path = absolutePath(pathBeside(sceneFile, written));
  if (isFile(path)) return path;
  // The file may have been written by hand on Windows.
  std::string forward = written;
  std::replace(forward.begin(), forward.end(), '\\', '/');
  forward = absolutePath(pathBeside(sceneFile, forward));
  return isFile(forward) ? forward : path;
}

std::string pathForSceneFile(const std::string& sceneFile, const std::string& path) {
  if (path.starts_with(kBuiltinPrefix)) return path;
  const std::filesystem::path folder = pathFromUtf8(absolutePath(sceneFile)).parent_path();
  const std::filesystem::path file = pathFromUtf8(absolutePath(path));
  std::string relative = utf8FromPath(file.lexically_relative(folder));
  if (relative.empty() || relative.starts_with("../")) {
    // Leaving the folder follows the real tree, not the links that led here.
    std::error_code error;
    const auto way = std::filesystem::relative(file.parent_path(), folder, error);
    if (error || way.empty()) return utf8FromPath(file);  // on another drive
    relative = utf8FromPath((way / file.filename()).lexically_normal());
  }
  return relative.starts_with(kBuiltinPrefix) ? "./" + relative : relative;
}

std::vector<std::string> builtinTomlNames(std::string_view folder) {
  constexpr std::string_view kExtension = ".toml";
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (!file.name.starts_with(folder) || !file.name.ends_with(kExtension)) continue;
    names.emplace_back(
        file.name.substr(folder.size(), file.name.size() - folder.size() - kExtension.size()));
  }
  return names;
}

}  // namespace pelage
