#include "settings/scene.h"

#include <algorithm>

#include "core/error.h"
#include "core/files.h"
#include "core/groom_files.h"
#include "core/text.h"
#include "core/words.h"
#include "settings/layers.h"
#include "settings/presets.h"
#include "settings/scene_file.h"
#include "settings/scene_keys.h"
#include "settings/scene_paths.h"
#include "settings/sway_presets.h"
#include "settings/table.h"
#include "settings/toml_text.h"

namespace pelage {
namespace {

Scene openInput(const std::string& input, const std::vector<std::string>& fitting) {
  const std::vector<std::string> names = builtinScenes();
  if (std::find(names.begin(), names.end(), input) != names.end()) {
    return loadScene(fmt::format("{}scenes/{}.toml", kBuiltinPrefix, input));
  }
  if (extensionOf(input) == ".toml") return loadScene(input, fitting);
  if (input.find_first_of("./\\:") == std::string::npos && !isFile(input)) {
    fail("{}: no such built-in scene or file. Did you mean {}? Name a model, a .toml file, or {}.",
         input, nearestWord(input, names), alternatives(names));
  }
  Scene scene = firstLook();
  scene.objects.push_back({.name = "subject", .model = absolutePath(input)});
  if (namesGroom(input))
    setValue(scene, objectKey(scene.objects[0], settingNamed(kGroomKey)), absolutePath(input));
  return scene;
}

bool fitsPresets(std::string_view key) {
  return key.ends_with("model.size") || key.ends_with("fur.count");
}

// A preset is fitted to the size and the count, and other keys go on top of it, or of a groom.
int assignmentRank(const SceneKey& key) {
  const std::string& name = key.setting->key;
  const int own = key.object ? 1 : 0;
  if (fitsPresets(name) || name == kGroomKey) return own;
  return (name == kPresetKey || name == kSwayPresetKey ? 2 : 4) + own;
}

// Quotes that the shell let through are a scene file's spelling, and no part of the text.
std::string unquoted(const std::string& text) {
  const std::string_view value = trimmed(text);
  const bool quoted =
      value.size() > 1 && (value[0] == '"' || value[0] == '\'') && value.back() == value[0];
  return quoted ? textOfTomlValue(value).value_or(text) : text;
}

}  // namespace

std::vector<std::string> builtinScenes() {
  return builtinTomlNames("scenes/");
}

Scene openScene(const std::string& input, const std::vector<std::string>& assignments) {
  std::vector<std::string> fitting;
  for (const std::string_view assignment : assignments) {
    if (fitsPresets(trimmed(assignment.substr(0, assignment.find('=')))))
      fitting.emplace_back(assignment);
  }
  Scene scene = openInput(input, fitting);
  assignAll(scene, assignments);
  return scene;
}

void assignAll(Scene& scene, const std::vector<std::string>& assignments) {
  std::multimap<int, std::pair<std::string, std::string>> ranked;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) fail("{:.200}: has no value. Write key=value.", assignment);
    const std::string key(trimmed(std::string_view(assignment).substr(0, equals)));
    const SceneKey resolved = resolveKey(scene, key);
    // Now, so that layers come in the order in which they are first named.
    if (!resolved.newLayer.empty()) addLayer(scene.objects[*resolved.object], resolved.newLayer);
    ranked.insert({assignmentRank(resolved), {key, assignment.substr(equals + 1)}});
  }
  for (const auto& [rank, entry] : ranked) assign(scene, entry.first, unquoted(entry.second));
}

}  // namespace pelage
