#include <algorithm>

#include "core/error.h"
#include "core/files.h"
#include "settings/dab_text.h"
#include "settings/layers.h"
#include "settings/migration.h"
#include "settings/objects.h"
#include "settings/presets.h"
#include "settings/scene_file.h"
#include "settings/scene_keys.h"
#include "settings/scene_paths.h"
#include "settings/sway_presets.h"
#include "settings/table.h"
#include "settings/toml_text.h"
#include "settings/tracks.h"

namespace pelage {
namespace {

constexpr std::size_t kMaxSceneBytes = std::size_t{256} << 20U;

// A value of the file, and its whole dotted key.
struct FileEntry {
  std::string key;
  const toml::node* node;
};

void collectEntries(const toml::table& table, const std::string& prefix, int depthLeft,
                    std::vector<FileEntry>& entries) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (node.is_table() && !holdsBytes(node) && depthLeft > 0) {
      collectEntries(*node.as_table(), key + ".", depthLeft - 1, entries);
    } else {
      entries.push_back({key, &node});
    }
  }
}

// In the file's order. A table deeper than `depth` is one entry.
std::vector<FileEntry> entriesOf(const toml::table& table, int depth = 5) {
  std::vector<FileEntry> entries;
  collectEntries(table, "", depth, entries);
  std::ranges::stable_sort(entries, [](const FileEntry& a, const FileEntry& b) {
    return a.node->source().begin < b.node->source().begin;
  });
  return entries;
}

class SceneReader {
 public:
  // `lifted` has the dabs that were taken out of the text, and loses each run as it is put back.
  SceneReader(std::string_view text, std::string path, std::vector<std::string> fitting,
              LiftedPaint* lifted = nullptr)
      : text_(text), path_(std::move(path)), fitting_(std::move(fitting)), lifted_(lifted) {}

  Scene read() {
    toml::table root = parseToml(text_, path_);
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
    if (format_ == 1) migrateFromFormat1(scene_);
    if (const toml::node* layers = root.get("layer")) {
      at(*layers);
      fail("a layer belongs to an object. Write it as [object.NAME.layer.LAYER].");
    }
    std::set<const Setting*> given;
    std::string preset = "none";
    std::string swayPreset = "none";
    for (const auto& [key, node] : entriesOf(root)) {
      if (key == "format" || key.starts_with("object.") || key.starts_with("keyframes.")) continue;
      at(*node);
      const Setting& setting = settingNamed(key);
      const Value value = readValue(setting, *node);
      if (key == kPresetKey) preset = std::get<std::string>(value);
      if (key == kSwayPresetKey) swayPreset = std::get<std::string>(value);
      setting.set(scene_.settings, value);
      given.insert(&setting);
    }
    const Scene fitted = fittedScene();
    applyPresets(fitted, preset, given);
    applySwayPresets(fitted, swayPreset, given);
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
    format_ = static_cast<int>(format);
  }

  Value readValue(const Setting& setting, const toml::node& node) {
    // TOML reads 200.000 as 200, and its writer may have meant thousands.
    if (setting.type == SettingType::Int && at(node).is_floating_point()) {
      return setting.parse(spellingOf(node, text_));
    }
    const std::string text = textOfNode(at(node));
    const Value value = setting.parse(namesFile(setting, text) ? readPath(text) : text);
    if (format_ != 1 || setting.key != "fur.melanin") return value;
    return melaninFromFormat1(std::get<float>(value));
  }

  std::string readPath(const std::string& written) const {
    std::string path = pathFromSceneFile(path_, written);
    if (written.find_first_of("\b\t\n\f\r") != std::string::npos && !isFile(path)) {
      fail(
          "{:.200}: between double quotes a backslash starts an escape, so this is no path. Write "
          "/, or use single quotes.",
          tomlString(written));
    }
    return path;
  }

  void readObjects(const toml::node& node) {
    const std::vector<FileEntry> objects = entriesOf(tableAt(node, "[object.NAME]"), 0);
    if (objects.size() > kMaxObjects) {
      fail("has {} objects, and the limit is {}. Merge some models.", objects.size(), kMaxObjects);
    }
    for (const auto& [name, object] : objects) readObject(name, tableAt(*object, "[object.NAME]"));
  }

  void readObject(const std::string& name, const toml::table& table) {
    if (name.empty() || name.find_first_of(".=") != std::string::npos) {
      fail("\"{:.200}\" cannot name an object. Use a name without . or =.", name);
    }
    SceneObject& object = scene_.objects.emplace_back(SceneObject{.name = name});
    for (const auto& [key, node] : entriesOf(table)) {
      at(*node);
      if (key == "layer" || key.starts_with("layer.")) continue;
      if (key == "file") {
        object.model = readPath(textOfNode(*node));
      } else if (key == "uses") {
        readUses(*node, object);
      } else if (key == "paint") {
        readPaint(*node, object.paint);
      } else if (key.find('.') == std::string::npos) {
        fail(
            "{:.200}: unknown key. An object has file, paint, layer, uses, and settings such as "
            "fur.length.",
            key);
      } else {
        const Setting& setting =
            *resolveKey(scene_, fmt::format("object.{}.{}", name, key)).setting;
        object.overrides[key] = readValue(setting, *node);
      }
    }
    at(table);
    if (object.model.empty()) fail("object {} has no model. Add file = \"PATH\" to it.", name);
    if (const toml::node* layers = table.get("layer")) {
      constexpr const char* kForm = "[object.NAME.layer.LAYER]";
      for (const auto& [layer, node] : entriesOf(tableAt(*layers, kForm), 0)) {
        readLayer(object, layer, tableAt(*node, kForm));
      }
    }
  }

  void readLayer(SceneObject& object, const std::string& name, const toml::table& table) {
    if (name != kCoatName) addLayer(object, name);
    const std::size_t layer = layerNamed(object, name);
    for (const auto& [key, node] : entriesOf(table)) {
      at(*node);
      if (key == "paint") {
        readPaint(*node, paintOf(object, layer));
      } else if (key.starts_with("fur.")) {
        valuesOf(object, layer)[key] = readValue(settingNamed(key), *node);
      } else {
        fail("{:.200}: unknown key. A layer has paint, and fur settings such as fur.length.", key);
      }
    }
  }

  void readUses(const toml::node& node, SceneObject& object) {
    static const Setting row{
        .key = "uses", .type = SettingType::Choice, .choices = {"fur", "sway"}};
    for (const toml::node& item : listAt(node, R"(uses = ["fur", "sway"])")) {
      object.uses.insert(std::get<std::string>(row.parse(textOfNode(item))));
    }
  }

  void readPaint(const toml::node& node, std::vector<Dab>& paint) {
    constexpr const char* kForm =
        "paint = [{ brush = \"shave\", centre = [0, 1, 0], radius = 0.1 }]";
    for (const toml::node& item : listAt(node, kForm)) {
      const toml::table& table = tableAt(item, kForm);
      if (lifted_ == nullptr || !lifted_->runs.contains(line_)) {
        paint.push_back(readDab(table));
        continue;
      }
      const auto run = lifted_->runs.extract(line_);
      paint.insert(paint.end(), run.mapped().begin(), run.mapped().end());
    }
  }

  // What presets are fitted to: the scene so far, with the sizes and counts of `fitting_`.
  Scene fittedScene() const {
    Scene fitted = scene_;
    try {
      if (format_ > 1) assignAll(fitted, fitting_);
    } catch (const Error&) {
      return scene_;  // no line of the file is at fault, and the caller meets the error itself
    }
    return fitted;
  }

  // A preset fills in only the keys that its own table leaves out.
  void applyPresets(const Scene& fitted, const std::string& scenePreset,
                    const std::set<const Setting*>& given) {
    const std::optional<std::size_t> furred = firstReached(scene_, settingNamed(kPresetKey));
    const auto valuesFor = [&](const std::string& name, const ObjectSettings& settings) {
      return format_ == 1 ? presetValuesInFormat1(name, settings.model.size)
                          : presetValues(name, settings);
    };
    const ObjectSettings wearer =
        furred ? objectSettings(fitted, *furred) : ObjectSettings(fitted.settings);
    for (const auto& [setting, value] : valuesFor(scenePreset, wearer)) {
      if (!given.contains(setting)) setting->set(scene_.settings, value);
    }
    for (std::size_t i = 0; i < scene_.objects.size(); ++i) {
      for (std::size_t layer = 0; layer < layerCount(scene_.objects[i]); ++layer) {
        std::map<std::string, Value>& own = valuesOf(scene_.objects[i], layer);
        const auto preset = own.extract(std::string(kPresetKey));
        if (!preset) continue;
        const std::string& name = std::get<std::string>(preset.mapped());
        for (const auto& [setting, value] : valuesFor(name, wearerOf(fitted, i, layer))) {
          own.emplace(setting->key, value);
        }
      }
    }
  }

  // The scene's own goes to the objects that a bare key would, under the keys that the file gives.
  void applySwayPresets(const Scene& fitted, const std::string& scenePreset,
                        const std::set<const Setting*>& given) {
    for (std::size_t i = 0; i < scene_.objects.size(); ++i) {
      std::map<std::string, Value>& values = scene_.objects[i].overrides;
      const auto own = values.extract(std::string(kSwayPresetKey));
      if (!own && !reaches(fitted, settingNamed(kSwayPresetKey), i)) continue;
      const std::string& name = own ? std::get<std::string>(own.mapped()) : scenePreset;
      const float size = objectSettings(fitted, i).model.size;
      for (const auto& [setting, value] : swayPresetValues(name, size)) {
        if (own || !given.contains(setting)) values.emplace(setting->key, value);
      }
    }
  }

  void readTrack(const std::string& key, const toml::node& node) {
    constexpr const char* kForm = "KEY = [[TIME, VALUE], [TIME, VALUE]]";
    const toml::array& keyframes = listAt(node, kForm);
    const SceneKey resolved = resolveKey(scene_, key);
    const Setting& setting = *resolved.setting;
    if (!resolved.newLayer.empty()) layerNamed(scene_.objects[*resolved.object], resolved.newLayer);
    if (setting.invalidates == Invalidates::Assets || !setting.offset) {
      fail("{}: cannot change over time. Set it outside [keyframes].", key);
    }
    static const Setting timeRow{.key = "a keyframe's time", .max = kLatestKeyframe};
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
    if (track.empty()) return;
    // A layer's key has more than one spelling.
    const std::string name =
        resolved.object ? layerKey(scene_.objects[*resolved.object], resolved.layer, setting) : key;
    scene_.keyframes[name] = std::move(track);
  }

  std::string_view text_;
  std::string path_;
  std::vector<std::string> fitting_;
  LiftedPaint* lifted_;
  int format_ = kSceneFormat;
  toml::source_index line_ = 1;
  Scene scene_;
};

// None if there is no paint to lift, or a line that looked like a dab was not one. An error, too,
// is left for the text as it was written to explain.
std::optional<Scene> readWithPaintLifted(std::string_view text, const std::string& path,
                                         const std::vector<std::string>& fitting) {
  LiftedPaint lifted(text);
  if (lifted.runs.empty()) return {};
  try {
    Scene scene = SceneReader(lifted.rest, path, fitting, &lifted).read();
    if (lifted.runs.empty()) return scene;
  } catch (const Error&) {
    return {};
  }
  return {};
}

}  // namespace

Scene parseScene(std::string_view text, const std::string& path,
                 const std::vector<std::string>& fitting) {
  if (text.size() > kMaxSceneBytes) {
    fail("{}: is past the limit of {} MiB for a scene. Check that it is a scene file.", path,
         kMaxSceneBytes >> 20U);
  }
  if (std::optional<Scene> scene = readWithPaintLifted(text, path, fitting)) {
    return std::move(*scene);
  }
  return SceneReader(text, path, fitting).read();
}

Scene loadScene(const std::string& path, const std::vector<std::string>& fitting) {
  return parseScene(readFile(path), path, fitting);
}

}  // namespace pelage
