#include <algorithm>
#include <utility>

#include "core/text.h"
#include "settings/presets.h"
#include "settings/scene_keys.h"
#include "settings/sway_presets.h"
#include "settings/table.h"
#include "ui/editor/names.h"
#include "ui/gui/widgets.h"
#include "ui/panels/setting_row.h"
#include "ui/panels/side_panel.h"

namespace pelage {
namespace {

// The Record and Export tabs have these.
bool isOutputGroup(std::string_view group) {
  return group == "record" || group == "export";
}

std::vector<std::string_view> settingGroups() {
  std::vector<std::string_view> groups;
  for (const Setting& setting : settingsTable()) {
    if (groups.empty() || groups.back() != setting.group()) groups.push_back(setting.group());
  }
  return groups;
}

void drawScenePicker(Workspace& workspace) {
  static const std::vector<std::string> scenes = builtinScenes();
  beginRow("Scene", "Open a built-in scene. Drop a model on the window to open that");
  const std::optional<std::size_t> chosen = dropDown("scene", workspace.session.name(), scenes);
  if (chosen) workspace.session.open(scenes[*chosen]);
  ImGui::SameLine(0, 0);
  if (iconButton("open", icons::kFolder, "Open a model or scene (Ctrl+O)")) {
    workspace.session.chooseAndOpen();
  }
}

// A preset is no value of its own, so the one in use is the one whose values all still hold. The
// width goes by the count at which it was chosen.
std::string presetInUse(const Workspace& workspace, const std::vector<std::string>& presets) {
  static std::optional<ObjectSettings> knownSettings;
  static std::string known;
  const ObjectSettings wearer = wearerOf(workspace.scene(), workspace.owner(), workspace.layer());
  if (std::exchange(knownSettings, wearer) == wearer) return known;
  const auto holds = [&](const auto& entry) {
    return entry.first->key == "fur.width" || entry.first->get(wearer) == entry.second;
  };
  const auto found = std::ranges::find_if(presets, [&](const std::string& name) {
    return std::ranges::all_of(presetValues(name, wearer), holds);
  });
  known = found == presets.end() ? "custom" : *found;
  return known;
}

void drawPresetPicker(Workspace& workspace) {
  static const std::vector<std::string> presets = furPresets();
  beginRow("Preset", "A ready-made coat, fitted to the model and the count");
  if (const auto chosen = dropDown("fur.preset", presetInUse(workspace, presets), presets)) {
    workspace.session.set(keyFor(workspace, settingNamed(kPresetKey)), presets[*chosen]);
  }
}

void drawSwayPreset(Workspace& workspace) {
  const Setting& preset = settingNamed(kSwayPresetKey);
  const SwaySettings sway = objectSettings(workspace.scene(), workspace.swayingObject()).sway;
  const bool custom = sway.fit == SwayFit::None && sway.amplitude != 0;
  const std::string shown =
      custom ? "custom" : preset.choices.at(static_cast<std::size_t>(sway.fit));
  beginRow("Preset", "Make the model a flag, a plant, a tree or water. It takes the fur off");
  const std::optional<std::size_t> chosen = dropDown("sway.preset", shown, preset.choices);
  if (!chosen) return;
  if (*chosen > 0) return workspace.session.set(keyFor(workspace, preset), preset.choices[*chosen]);
  for (const char* key : {"surface.kind", "sway.fit", "sway.vane", "sway.amplitude"}) {
    const Setting& setting = settingNamed(key);
    workspace.session.set(keyFor(workspace, setting), setting.defaultValue);
  }
}

void drawWindCoupling(Workspace& workspace) {
  const std::vector<std::size_t> objects = swayingWithoutWind(workspace.scene());
  const auto isPlain = [&](std::size_t object) {
    return !objectSettings(workspace.scene(), object).sway.refine;
  };
  // The others follow the wind as soon as its strength is changed.
  if (std::ranges::none_of(objects, isPlain)) return;
  hint("The plain sine does not feel the wind's strength.");
  if (!button("Sway with the wind", beginRow(""))) return;
  for (const std::size_t object : objects) {
    const SceneObject& owner = workspace.scene().objects[object];
    workspace.session.set(objectKey(owner, settingNamed("sway.refine")), true);
    workspace.session.set(objectKey(owner, settingNamed("sway.wind")), 1.f);
  }
}

void drawMainSettings(Workspace& workspace) {
  std::string_view group;
  for (const Setting& setting : settingsTable()) {
    if (!setting.main) continue;
    if (std::exchange(group, setting.group()) != setting.group()) {
      heading(titleOf(group));
      if (group == "fur") {
        drawLayerPicker(workspace);
        drawPresetPicker(workspace);
      }
      if (group == "sway") drawSwayPreset(workspace);
    }
    settingRow(workspace, setting);
    if (setting.key == "wind.strength") drawWindCoupling(workspace);
  }
}

void drawMatches(Workspace& workspace, const std::string& search) {
  const std::vector<std::string> words = splitList(lowerCase(search), ' ');
  bool any = false;
  std::string_view group;
  for (const Setting& setting : settingsTable()) {
    const std::string about = lowerCase(setting.key + " " + setting.help);
    const auto found = [&](const std::string& word) { return about.find(word) != about.npos; };
    if (!setting.offset || !std::ranges::all_of(words, found)) continue;
    if (std::exchange(group, setting.group()) != setting.group()) heading(titleOf(group));
    settingRow(workspace, setting);
    any = true;
  }
  if (!any) hint("No setting has those words.");
}

}  // namespace

void drawSceneTab(Workspace& workspace, ObjectList& objects, std::string& search) {
  static const std::vector<std::string_view> groups = settingGroups();
  drawScenePicker(workspace);
  objects.draw(workspace);

  beginRow("Find", "Show only the settings whose name or description has these words");
  liveText("search", search, "any setting");
  if (!search.empty()) {
    ImGui::SameLine(0, 0);
    if (iconButton("clear search", icons::kClose, "Show all the settings again")) search.clear();
    return drawMatches(workspace, search);
  }

  drawMainSettings(workspace);
  heading("All settings");
  for (const std::string_view name : groups) {
    if (isOutputGroup(name) || !fold(titleOf(name))) continue;
    settingRows(workspace, [&](const Setting& setting) {
      return setting.group() == name && setting.offset && !setting.main;
    });
  }
}

}  // namespace pelage
