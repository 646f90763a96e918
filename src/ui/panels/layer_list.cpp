#include "settings/presets.h"
#include "ui/gui/widgets.h"
#include "ui/panels/setting_row.h"
#include "ui/panels/side_panel.h"

namespace pelage {
namespace {

struct LayerKind {
  const char* title;
  const char* name;
  const char* preset;
  bool startsBald;
};

constexpr std::array<LayerKind, 5> kKinds = {
    {{"Mane, to paint on", "mane", "mane", true},
     {"Tail, to paint on", "tail", "tail", true},
     {"Whiskers, to paint on", "whiskers", "whiskers", true},
     {"Fur, to paint on", "fur", "none", true},
     {"Fur all over", "fur", "none", false}}};

const SceneObject& ownerOf(const Workspace& workspace) {
  return workspace.scene().objects[workspace.owner()];
}

void choose(Workspace& workspace, std::size_t layer) {
  Selection selection = workspace.editor().selection();
  selection.layerName = layerName(ownerOf(workspace), layer);
  workspace.session.act(act::Choose{selection.text()});
}

void add(Workspace& workspace, const LayerKind& kind) {
  const std::size_t before = layerCount(ownerOf(workspace));
  workspace.session.act(act::AddLayer{freeLayerName(ownerOf(workspace), kind.name)});
  if (layerCount(ownerOf(workspace)) == before) return;
  workspace.session.set(keyFor(workspace, settingNamed(kPresetKey)), std::string(kind.preset));
  if (!kind.startsBald) return;
  workspace.session.set(keyFor(workspace, settingNamed("fur.start_bald")), true);
  workspace.chooseTool(toolFor(Brush::Grow));
}

void drawLayerRow(Workspace& workspace, std::size_t layer) {
  const SceneObject& owner = ownerOf(workspace);
  const std::string name(layerName(owner, layer));
  const std::string key = layerKey(owner, layer, settingNamed("fur.visible"));
  const bool visible = std::get<bool>(workspace.value(key));
  ImGui::PushID(static_cast<int>(layer));
  if (checkbox("show layer " + name, visible,
               "A hidden layer is not simulated, drawn or exported")) {
    workspace.session.set(key, !visible);
  }
  ImGui::SameLine();
  if (listItem(0, name, layer == workspace.layer())) choose(workspace, layer);
  notePlace("layer " + name);
  ImGui::PopID();
}

void drawLayerButtons(Workspace& workspace) {
  const float width = columnWidth(3);
  ImGui::SetNextItemWidth(width);
  if (const auto kind = dropDown("add layer", "Add", titlesOf(kKinds, &LayerKind::title))) {
    add(workspace, kKinds.at(*kind));
  }
  ImGui::SameLine();
  if (button("Duplicate", width)) {
    const SceneObject& owner = ownerOf(workspace);
    workspace.session.act(
        act::DuplicateLayer{freeLayerName(owner, layerName(owner, workspace.layer()))});
  }
  ImGui::SameLine();
  if (button("Remove", width, {}, workspace.layer() != kCoat)) {
    workspace.session.act(act::RemoveLayer());
  }
}

}  // namespace

void drawLayerList(Workspace& workspace) {
  heading("Layers");
  for (std::size_t layer = 0; layer < layerCount(ownerOf(workspace)); ++layer) {
    drawLayerRow(workspace, layer);
  }
  drawLayerButtons(workspace);
  if (workspace.layer() == kCoat) return;
  beginRow("Name", "What the layer is called in the scene file and in exports");
  const std::string name(layerName(ownerOf(workspace), workspace.layer()));
  if (const auto typed = textField("layer name", name))
    workspace.session.act(act::RenameLayer{*typed});
  settingRow(workspace, "fur.start_bald");
}

void drawLayerPicker(Workspace& workspace) {
  const SceneObject& owner = ownerOf(workspace);
  if (owner.layers.empty()) return;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < layerCount(owner); ++i) names.emplace_back(layerName(owner, i));
  beginRow("Layer", "The layer that fur settings and brushes go to. The Groom tab adds layers");
  if (const auto chosen = dropDown("layer", names[workspace.layer()], names)) {
    choose(workspace, *chosen);
  }
}

}  // namespace pelage
