#include "settings/scene.h"

#include <algorithm>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "core/words.h"
#include "settings/presets.h"
#include "settings/scene_file.h"
#include "settings/scene_keys.h"
#include "settings/scene_paths.h"

namespace pelage {
namespace {

Scene openInput(const std::string& input) {
  const std::vector<std::string> names = builtinScenes();
  if (std::find(names.begin(), names.end(), input) != names.end()) {
    return loadScene(fmt::format("{}scenes/{}.toml", kBuiltinPrefix, input));
  }
  if (extensionOf(input) == ".toml") return loadScene(input);
  if (input.find_first_of("./\\:") == std::string::npos && !isFile(input)) {
    fail("{}: no such built-in scene or file. Did you mean {}? Name a model, a .toml file, or {}.",
         input, nearestWord(input, names), alternatives(names));
  }
  Scene scene;
  scene.settings.ground.kind = GroundKind::Floor;
  scene.objects.push_back({.name = "subject", .model = absolutePath(input)});
  return scene;
}

int assignmentRank(const SceneKey& key) {
  if (key.setting->key == "model.size") return key.object ? 1 : 0;
  if (key.setting->key == kPresetKey) return key.object ? 3 : 2;
  return key.object ? 5 : 4;
}

}  // namespace

std::vector<std::string> builtinScenes() {
  return builtinTomlNames("scenes/");
}

Scene openScene(const std::string& input, const std::vector<std::string>& assignments) {
  Scene scene = openInput(input);
  std::multimap<int, std::pair<std::string, std::string>> ranked;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) fail("{:.200}: has no value. Write key=value.", assignment);
    const std::string key(trimmed(std::string_view(assignment).substr(0, equals)));
    ranked.insert({assignmentRank(resolveKey(scene, key)), {key, assignment.substr(equals + 1)}});
  }
  for (const auto& [rank, entry] : ranked) assign(scene, entry.first, entry.second);
  return scene;
}

}  // namespace pelage
