#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/error.h"
#include "core/files.h"
#include "core/words.h"
#include "settings/presets.h"
#include "settings/scene_file.h"
#include "settings/scene_keys.h"
#include "settings/scene_paths.h"
#include "settings/table.h"

namespace pelage {
namespace {

constexpr std::size_t kMaxSceneBytes = std::size_t{256} << 20U;
constexpr std::size_t kMaxObjects = 256;
// toml++ frees nested tables by recursion, and does not limit the depth of a dotted key.
constexpr std::size_t kMaxDotsOnLine = 10'000;

// A value of the file, and its whole dotted key.
struct FileEntry {
  std::string key;
  const toml::node* node;
};

void sortAsWritten(std::vector<FileEntry>& entries) {
  std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
    return a.node->source().begin < b.node->source().begin;
  });
}

// A table deeper than `depthLeft` is left whole.
void collectEntries(const toml::table& table, const std::string& prefix, int depthLeft,
                    std::vector<FileEntry>& entries) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (node.is_table() && depthLeft > 0) {
      collectEntries(*node.as_table(), key + ".", depthLeft - 1, entries);
    } else {
      entries.push_back({key, &node});
    }
  }
}

std::vector<FileEntry> entriesOf(const toml::table& table) {
  std::vector<FileEntry> entries;
  collectEntries(table, "", 5, entries);
  sortAsWritten(entries);
  return entries;
}

// A value as --set would take it, so that there is one parser and one set of messages.
std::string textOfNode(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* flag = node.as_boolean()) return fmt::format("{}", flag->get());
  if (const auto* whole = node.as_integer()) return fmt::format("{}", whole->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  const toml::array* list = node.as_array();
  if (list == nullptr) fail("a table or a date is not a value. Write a number, a list or text.");
  std::string text;
  for (const toml::node& item : *list) text += (text.empty() ? "" : ",") + textOfNode(item);
  return text;
}

// A row for a number that is no setting, so that it is checked in the same way.
Setting looseRow(const char* key, SettingType type, double min, double max) {
  return {.key = key, .type = type, .min = min, .max = max};
}

Brush readBrush(const toml::node& node) {
  static const Setting row{.key = "brush",
                           .type = SettingType::Choice,
                           .choices = {kBrushWords.begin(), kBrushWords.end()}};
  const std::string word = std::get<std::string>(row.parse(textOfNode(node)));
  return static_cast<Brush>(std::find(kBrushWords.begin(), kBrushWords.end(), word) -
                            kBrushWords.begin());
}

void readDabField(Dab& dab, const std::string& name, const toml::node& node) {
  constexpr double kFar = 1e15;
  const auto number = [&](double max) {
    return std::get<float>(
        looseRow(name.c_str(), SettingType::Float, 0, max).parse(textOfNode(node)));
  };
  const auto vector = [&] {
    return std::get<glm::vec3>(
        looseRow(name.c_str(), SettingType::Vector, -kFar, kFar).parse(textOfNode(node)));
  };
  if (name == "brush") {
    dab.brush = readBrush(node);
  } else if (name == "centre") {
    dab.centre = vector();
  } else if (name == "normal") {
    dab.normal = vector();
  } else if (name == "direction") {
    dab.direction = vector();
  } else if (name == "radius") {
    dab.radius = number(kFar);
  } else if (name == "strength") {
    dab.strength = number(1);
  } else if (name == "falloff") {
    dab.falloff = number(1);
  } else {
    const std::vector<std::string> names = {"brush",  "centre",   "normal", "direction",
                                            "radius", "strength", "falloff"};
    fail("{:.200}: unknown key of a dab. Did you mean {}?", name, nearestWord(name, names));
  }
}

class SceneReader {
 public:
  explicit SceneReader(std::string path) : path_(std::move(path)) {}

  Scene read(toml::table root) {
    try {
      readRoot(root);
    } catch (const Error& error) {
      fail("{}:{}: {}", path_, line_, error.what());
    }
    return std::move(scene_);
  }

 private:
  // Errors from here on are at this node.
  const toml::node& at(const toml::node& node) {
    line_ = node.source().begin.line;
    return node;
  }

  const toml::table& tableAt(const toml::node& node, const char* form) {
    if (!at(node).is_table()) fail("expected a table. Write it as {}.", form);
    return *node.as_table();
  }

  const toml::array& listAt(const toml::node& node, const char* form) {
    if (!at(node).is_array()) fail("expected a list. Write it as {}.", form);
    return *node.as_array();
  }

  void readRoot(toml::table& root) {
    if (const toml::node* format = root.get("format")) checkFormat(*format);
    if (const toml::node* objects = root.get("object")) readObjects(*objects);
    std::set<const Setting*> given;
    std::string preset = "none";
    for (const auto& [key, node] : entriesOf(root)) {
      if (key == "format" || key.starts_with("object.") || key.starts_with("keyframes.")) continue;
      at(*node);
      const Setting& setting = settingNamed(key);
      const Value value = readValue(setting, *node);
      if (key == kPresetKey) preset = std::get<std::string>(value);
      setting.set(scene_.settings, value);
      given.insert(&setting);
    }
    applyPresets(preset, given);
    if (const toml::node* tracks = root.get("keyframes")) {
      for (const auto& [key, node] : entriesOf(tableAt(*tracks, "[keyframes]")))
        readTrack(key, *node);
    }
  }

  void checkFormat(const toml::node& node) {
    const std::int64_t format = at(node).value_exact<std::int64_t>().value_or(0);
    if (format < 1) fail("format must be a whole number. Write format = {}.", kSceneFormat);
    if (format > kSceneFormat) {
      fail(
          "is in scene format {}, and this Pelage reads up to format {}. Open it in a newer "
          "Pelage.",
          format, kSceneFormat);
    }
  }

  Value readValue(const Setting& setting, const toml::node& node) {
    const std::string text = textOfNode(at(node));
    return setting.parse(namesFile(setting, text) ? pathFromSceneFile(path_, text) : text);
  }

  void readObjects(const toml::node& node) {
    std::vector<FileEntry> objects;
    collectEntries(tableAt(node, "[object.NAME]"), "", 0, objects);
    if (objects.size() > kMaxObjects) {
      fail("has {} objects, and the limit is {}. Merge some models.", objects.size(), kMaxObjects);
    }
    sortAsWritten(objects);
    for (const auto& [name, object] : objects) readObject(name, tableAt(*object, "[object.NAME]"));
  }

  void readObject(const std::string& name, const toml::table& table) {
    if (name.empty() || name.find_first_of(".=") != std::string::npos) {
      fail("\"{:.200}\" cannot name an object. Use a name without . or =.", name);
    }
    SceneObject& object = scene_.objects.emplace_back(SceneObject{.name = name});
    for (const auto& [key, node] : entriesOf(table)) {
      at(*node);
      if (key == "file") {
        object.model = pathFromSceneFile(path_, textOfNode(*node));
      } else if (key == "paint") {
        readPaint(*node, object.paint);
      } else if (key.find('.') == std::string::npos) {
        fail("{:.200}: unknown key. An object has file, paint, and settings such as fur.length.",
             key);
      } else {
        const Setting& setting =
            *resolveKey(scene_, fmt::format("object.{}.{}", name, key)).setting;
        object.overrides[key] = readValue(setting, *node);
      }
    }
    at(table);
    if (object.model.empty()) fail("object {} has no model. Add file = \"PATH\" to it.", name);
  }

  void readPaint(const toml::node& node, std::vector<Dab>& paint) {
    constexpr const char* kForm =
        "paint = [{ brush = \"shave\", centre = [0, 1, 0], radius = 0.1 }]";
    for (const toml::node& item : listAt(node, kForm)) {
      Dab& dab = paint.emplace_back();
      for (const auto& [name, field] : tableAt(item, kForm)) {
        readDabField(dab, std::string(name.str()), field);
      }
    }
  }

  // A preset fills in only the keys that its own table leaves out.
  void applyPresets(const std::string& scenePreset, const std::set<const Setting*>& given) {
    const std::optional<std::size_t> furred = firstReached(scene_, settingNamed(kPresetKey));
    const float size =
        (furred ? objectSettings(scene_, *furred).model : scene_.settings.model).size;
    for (const auto& [setting, value] : presetValues(scenePreset, size)) {
      if (!given.contains(setting)) setting->set(scene_.settings, value);
    }
    for (std::size_t i = 0; i < scene_.objects.size(); ++i) {
      auto& overrides = scene_.objects[i].overrides;
      const auto preset = overrides.extract(std::string(kPresetKey));
      if (!preset) continue;
      const std::string& name = std::get<std::string>(preset.mapped());
      for (const auto& [setting, value] :
           presetValues(name, objectSettings(scene_, i).model.size)) {
        overrides.emplace(setting->key, value);
      }
    }
  }

  void readTrack(const std::string& key, const toml::node& node) {
    constexpr const char* kForm = "KEY = [[TIME, VALUE], [TIME, VALUE]]";
    const toml::array& keyframes = listAt(node, kForm);
    const Setting& setting = *resolveKey(scene_, key).setting;
    if (setting.reloads || !setting.offset) {
      fail("{}: cannot change over time. Set it outside [keyframes].", key);
    }
    const Setting timeRow = looseRow("a keyframe's time", SettingType::Float, 0, 1e6);
    std::vector<Keyframe> track;
    for (const toml::node& item : keyframes) {
      const toml::array& pair = listAt(item, kForm);
      if (pair.size() != 2) fail("{}: a keyframe is a time and a value. Write {}.", key, kForm);
      const float time = std::get<float>(timeRow.parse(textOfNode(pair[0])));
      if (!track.empty() && time <= track.back().time) {
        fail("{}: the keyframe at {} s follows one at {} s. Put them in order of time.", key, time,
             track.back().time);
      }
      track.push_back({time, readValue(setting, pair[1])});
    }
    if (!track.empty()) scene_.keyframes[key] = std::move(track);
  }

  std::string path_;
  toml::source_index line_ = 1;
  Scene scene_;
};

void refuseEndlessKeys(std::string_view text, const std::string& path) {
  std::size_t dots = 0;
  for (const char letter : text) {
    dots = letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
    if (dots > kMaxDotsOnLine) fail("{}: has an overlong line. Break it into several.", path);
  }
}

}  // namespace

Scene parseScene(std::string_view text, const std::string& path) {
  if (text.size() > kMaxSceneBytes) {
    fail("{}: is past the limit of {} MiB for a scene. Check that it is a scene file.", path,
         kMaxSceneBytes >> 20U);
  }
  refuseEndlessKeys(text, path);
  try {
    return SceneReader(path).read(toml::parse(withoutBom(text)));
  } catch (const toml::parse_error& error) {
    fail("{}:{}: is not valid TOML ({}). Correct that line.", path, error.source().begin.line,
         error.description());
  }
}

Scene loadScene(const std::string& path) {
  return parseScene(readFile(path), path);
}

}  // namespace pelage
