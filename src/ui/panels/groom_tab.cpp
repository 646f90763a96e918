#include <algorithm>

#include "settings/scene_keys.h"
#include "settings/table.h"
#include "ui/gui/widgets.h"
#include "ui/panels/setting_row.h"
#include "ui/panels/side_panel.h"

namespace pelage {
namespace {

void drawBrushColour(Workspace& workspace, Colour& colour) {
  beginRow("Colour", "What the brush dyes the fur");
  colour = colourField("brush colour", colour).value_or(colour);
  ImGui::SameLine(0, 0);
  if (iconButton("eyedropper", icons::kEyedropper, "Take the colour that you click next (Shift+X)",
                 workspace.pickingColour)) {
    workspace.pickingColour = !workspace.pickingColour;
  }
}

void drawClearButton(Workspace& workspace) {
  const Scene& scene = workspace.scene();
  const Selection& selection = workspace.editor().selection();
  const bool pins = workspace.tool->paints(Brush::Pin);
  const auto goes = [&](const Dab& dab) { return (dab.brush == Brush::Pin) == pins; };
  bool painted = false;
  for (std::size_t object = 0; object < scene.objects.size() && !painted; ++object) {
    painted =
        (pins ? takesPins(scene, selection, object) : selection.paints(scene, object)) &&
        std::ranges::any_of(paintOf(scene.objects[object], pins ? kCoat : workspace.layer()), goes);
  }
  if (button(pins ? "Clear all pins" : "Clear all paint", beginRow(""), {}, painted)) {
    workspace.session.act(pins ? Action(act::ClearPins()) : act::ClearPaint());
  }
}

void drawBrushes(Workspace& workspace) {
  heading("Brush");
  beginRow("Tool", "What the left button does in the view (1 to 8)");
  if (const auto chosen = dropDown("tool", workspace.tool->name, titlesOf(tools(), &Tool::name))) {
    workspace.chooseTool(tools()[*chosen]);
  }

  if (workspace.tool->paints(Brush::Grow)) settingRow(workspace, "fur.regrow", "Over maps");

  const BrushOptions before = workspace.editor().brush();
  BrushOptions options = before;
  if (workspace.tool->paints(Brush::Colour)) drawBrushColour(workspace, options.colour);
  if (workspace.tool->paints(Brush::Cut)) {
    float left = 100 * options.cutLength;
    if (sliderRow("Leaves", left, {1, 400, "%", true},
                  "The length that is left, against the coat's")) {
      options.cutLength = left / 100;
    }
  }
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
  drawClearButton(workspace);
  if (workspace.tool->paints(Brush::Pin)) hint("Blue is held still, and yellow is free.");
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
  if (workspace.scene().settings.view.fur == FurView::Length) {
    hint("Grey is the coat's length and blue is shorter. Yellow is twice as long, red four times.");
  }
  hint("A map is read again whenever its file changes.");
  Session& session = workspace.session;
  settingRow(workspace, "export.map_size", "Bake size");
  if (button("Bake paint to maps…", columnWidth(),
             "Write colour, density, length, comb and clump as images in the model's UVs",
             !session.output().busy())) {
    session.fileRequest = {
        "Bake paint to maps",
        {".png"},
        session.name() + "_fur.png",
        [&session](const std::string& path) { session.exportSubject({.path = path}); }};
  }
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
