#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "settings/scene.h"
#include "settings/setting.h"

namespace pelage {

// In memory, a scene's paths are absolute or built in. In its file they are relative to that file.

// Whether `value` is a file's path, and not empty or a word such as "vertex".
bool namesFile(const Setting& setting, const Value& value);

// Every model and map that the scene names, whether or not it is read with these settings.
std::vector<std::string> pathsNamedBy(const Scene& scene);

std::string absolutePath(const std::string& path);
std::string pathFromSceneFile(const std::string& sceneFile, const std::string& written);
std::string pathForSceneFile(const std::string& sceneFile, const std::string& path);

// NAME of each embedded FOLDER/NAME.toml. `folder` ends with its slash.
std::vector<std::string> builtinTomlNames(std::string_view folder);

}  // namespace pelage
