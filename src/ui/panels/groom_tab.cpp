#include <algorithm>

#include "settings/scene_keys.h"
#include "settings/table.h"
#include "ui/gui/theme.h"
#include "ui/gui/widgets.h"
#include "ui/panels/layer_list.h"
#include "ui/panels/part_list.h"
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
  drawPartList(workspace);
  settingRow(workspace, "model.guess", "Find the body");
  settingRow(workspace, "fur.covered", "Fur under parts");
  drawMaps(workspace);
}

}  // namespace pelage
