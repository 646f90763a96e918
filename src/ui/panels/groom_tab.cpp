#include <algorithm>

#include "core/text.h"
#include "settings/scene_keys.h"
#include "settings/table.h"
#include "ui/gui/theme.h"
#include "ui/gui/widgets.h"
#include "ui/panels/layer_list.h"
#include "ui/panels/setting_row.h"
#include "ui/panels/side_panel.h"

namespace pelage {
namespace {

void drawBrushes(Workspace& workspace) {
  heading("Brush");
  std::vector<std::string> names;
  for (const ToolInfo& tool : kTools) names.emplace_back(tool.name);
  beginRow("Tool", "What the left button does in the view (1 to 8)");
  if (const auto chosen = dropDown("tool", workspace.toolInfo().name, names)) {
    workspace.chooseTool(static_cast<Tool>(*chosen));
  }

  if (workspace.tool == Tool::Grow) settingRow(workspace, "fur.regrow", "Over maps");

  const BrushOptions before = workspace.editor().brush();
  BrushOptions options = before;
  float percent = 100 * options.radius;
  if (sliderRow("Radius", percent, {100 * kSmallestBrush, 100 * kLargestBrush, "%", true},
                "As a share of the view's height ([ and ])")) {
    options.radius = percent / 100;
  }
  sliderRow("Strength", options.strength, {0, 1}, "How much one touch does");
  sliderRow("Falloff", options.falloff, {0, 1}, "Share of the radius over which it fades");
  beginRow("Mirror", "Paint the other side too, across one of the model's own axes");
  const std::array<std::string, 4> axes = {"Off", "X", "Y", "Z"};
  if (const auto axis = segments("mirror", axes, static_cast<std::size_t>(options.mirror))) {
    options.mirror = static_cast<Mirror>(*axis);
  }
  if (options != before) workspace.session.act(act::UseBrush{options});

  bool painted = false;
  for (std::size_t object = 0; object < workspace.scene().objects.size(); ++object) {
    painted = painted || (workspace.editor().choice().paints(workspace.scene(), object) &&
                          !paintOf(workspace.scene().objects[object], workspace.layer()).empty());
  }
  ImGui::BeginDisabled(!painted);
  if (button("Clear all paint", beginRow(""))) workspace.session.act(act::ClearPaint());
  ImGui::EndDisabled();
}

// For each name that fur.bald can hold, the parts that have it or whose material has it.
using PartsByName = std::map<std::string, std::vector<std::size_t>>;

PartsByName partsByName(const Model& model) {
  PartsByName named;
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    for (const std::string& name :
         {model.parts[i].name, model.materials[model.parts[i].material].name}) {
      if (splitList(name).size() == 1 && name.find(',') == name.npos) named[name].push_back(i);
    }
  }
  return named;
}

bool anyFurred(const std::vector<std::size_t>& parts, const std::vector<bool>& furred) {
  return std::ranges::any_of(parts, [&](std::size_t part) { return furred[part]; });
}

void setFurredParts(Workspace& workspace, std::size_t object, const PartsByName& named,
                    const std::vector<bool>& furred) {
  std::string bald;
  std::string all;
  for (const auto& [name, parts] : named) {
    all += (all.empty() ? "" : ", ") + name;
    if (!anyFurred(parts, furred)) bald += (bald.empty() ? "" : ", ") + name;
  }
  // With neither list, parts called "eye" and the like would be left bald.
  const SceneObject& owner = workspace.scene().objects[object];
  workspace.session.set(layerKey(owner, workspace.layer(), settingNamed("fur.parts")),
                        bald.empty() ? all : "");
  workspace.session.set(layerKey(owner, workspace.layer(), settingNamed("fur.bald")), bald);
}

void drawParts(Workspace& workspace) {
  heading("Parts and materials with fur");
  const std::size_t object = workspace.owner();
  const ObjectAssets& assets = workspace.editor().stage().assets()[object];
  if (workspace.layer() >= assets.grooms.size()) return hint("Growing…");
  const Groom* groom = assets.grooms[workspace.layer()].get();
  if (groom == nullptr) return hint("This layer has no fur: raise its count.");
  const PartsByName named = partsByName(*assets.model);
  if (assets.model->parts.size() < 2 || named.empty()) {
    return hint("The model is all one part: shave it where it should be bald.");
  }
  std::vector<bool> furred = groom->furredParts();
  constexpr float kMostLines = 9.5f;
  const float height =
      std::min(static_cast<float>(named.size()), kMostLines) * ImGui::GetFrameHeightWithSpacing();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
  ImGui::BeginChild("parts", {0, height}, 0, ImGuiWindowFlags_NoNav);
  ImGui::PopStyleColor();
  int id = 0;
  for (const auto& [name, parts] : named) {
    bool on = anyFurred(parts, furred);
    ImGui::PushID(id++);
    // Until the last change has loaded, `furred` does not have it.
    if (ImGui::Checkbox("##furred", &on) && !workspace.editor().loading()) {
      for (const std::size_t part : parts) furred[part] = on;
      setFurredParts(workspace, object, named, furred);
    }
    ImGui::PopID();
    notePlace("part " + name);
    ImGui::SameLine();
    text(name, on ? theme::kText : theme::kFaint);
  }
  ImGui::EndChild();
}

void drawMaps(Workspace& workspace) {
  heading("Maps");
  settingRow(workspace, "fur.fit", "Fit to body");
  for (const Setting& setting : settingsTable()) {
    if (setting.group() != "fur" || setting.type != SettingType::Path) continue;
    settingRow(workspace, setting);
    const Setting* channel = findSetting(setting.key + "_channel");
    const bool used =
        valueOf(workspace.scene(), keyFor(workspace, setting)) != Value(std::string());
    if (channel != nullptr && used) settingRow(workspace, *channel, "    Channel");
  }
  settingRow(workspace, "view.fur", "Show");
  hint("A map is read again whenever its file changes.");
}

}  // namespace

void drawGroomTab(Workspace& workspace) {
  drawObjectPicker(workspace);
  drawLayerList(workspace);
  drawBrushes(workspace);
  drawParts(workspace);
  drawMaps(workspace);
}

}  // namespace pelage
