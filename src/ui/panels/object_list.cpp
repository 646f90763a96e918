#include <algorithm>
#include <utility>

#include "settings/objects.h"
#include "ui/editor/names.h"
#include "ui/gui/widgets.h"
#include "ui/panels/setting_row.h"
#include "ui/panels/side_panel.h"

namespace pelage {
namespace {

std::string visibleKey(const Workspace& workspace, std::size_t object) {
  return objectKey(workspace.scene().objects[object], settingNamed("model.visible"));
}

void objectDropDown(Workspace& workspace) {
  std::vector<std::string> names = {"Whole scene"};
  for (const SceneObject& object : workspace.scene().objects) names.push_back(object.name);
  const std::size_t shown = workspace.selected() ? *workspace.selected() + 1 : 0;
  if (const std::optional<std::size_t> chosen = dropDown("object", names[shown], names)) {
    workspace.session.act(act::Choose{*chosen > 0 ? names[*chosen] : ""});
  }
  tooltip(
      "What settings, brushes, clips and exports go to. For the whole scene, fur settings go to "
      "all that has fur, sway settings to all that sways, and the rest to the subject");
}

void drawObjectRow(Workspace& workspace, std::size_t object) {
  const std::string name = workspace.scene().objects[object].name;
  const bool visible = std::get<bool>(workspace.value(visibleKey(workspace, object)));
  const bool selected = workspace.selected() == object;
  ImGui::PushID(static_cast<int>(object));
  if (iconButton("eye", visible ? icons::kEye : icons::kClosedEye,
                 "Hide or show it, here and in what is recorded")) {
    toggleObjectShown(workspace, object);
  }
  notePlace("eye " + name);
  ImGui::SameLine(0, lines(0.3f));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
  if (listItem(0, name, selected)) workspace.session.act(act::Choose{selected ? "" : name});
  notePlace("object " + name);
  if (object == kSubject && workspace.scene().objects.size() > 1) {
    const Area row = Area::ofLastItem();
    const glm::vec2 size = fromGui(ImGui::CalcTextSize("subject"));
    ImGui::GetWindowDrawList()->AddText(
        toGui(glm::floor(row.at({1, 0.5f}) - glm::vec2(size.x + lines(0.5f), 0.5f * size.y))),
        theme::kLabel, "subject");
  }
  ImGui::PopID();
}

void drawObjectRows(Workspace& workspace) {
  constexpr std::size_t kMostRows = 6;  // more are scrolled
  const std::size_t count = workspace.scene().objects.size();
  const float rowHeight = ImGui::GetFrameHeightWithSpacing();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::kBar);
  ImGui::BeginChild("objects", {0, static_cast<float>(std::min(count, kMostRows)) * rowHeight});
  // What is clicked in the view is brought into sight.
  int& shown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("shown"), -1);
  const int selected = workspace.selected() ? static_cast<int>(*workspace.selected()) : -1;
  const bool reveal = std::exchange(shown, selected) != selected && !ImGui::IsWindowHovered();
  for (std::size_t object = 0; object < count; ++object) {
    ImGui::SetCursorPosY(static_cast<float>(object) * rowHeight);
    drawObjectRow(workspace, object);
    if (reveal && workspace.selected() == object) ImGui::SetScrollHereY();
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

void drawObjectButtons(Workspace& workspace) {
  Session& session = workspace.session;
  const float width = columnWidth(3);
  if (button("Duplicate##object", width,
             "A copy beside it, with its fur, paint and keyframes (Shift+D)")) {
    session.act(act::DuplicateObject());
  }
  ImGui::SameLine();
  if (button("Subject##object", width,
             "Make it the subject, which an automatic camera frames and follows",
             workspace.selectedOrSubject() != kSubject)) {
    session.act(act::MakeSubject());
  }
  ImGui::SameLine();
  if (button("Delete##object", width, {}, workspace.scene().objects.size() > 1)) {
    session.act(act::RemoveObject());
  }
}

void drawSelectedObject(Workspace& workspace, const SceneObject& object) {
  const std::string name = object.name;
  const std::string file = object.model.substr(object.model.find_last_of(":/\\") + 1);
  beginRow("Name", "What it is called here and in the scene file");
  const std::optional<std::string> typed = textField("object name", name);
  if (typed) workspace.session.act(act::RenameObject{*typed});
  beginRow("Model", "Its file. Another takes its place, with the same fur and keyframes");
  if (beginDropDown("model file", file)) {
    if (listItem(0, "Choose a file…", false)) workspace.session.chooseAndReplaceModel();
    int id = 0;
    for (const SceneObject& shape : builtinShapes()) {
      if (listItem(++id, shape.name, false)) workspace.session.act(act::ReplaceModel{shape.model});
    }
    ImGui::EndCombo();
  }
  for (const char* key : {"model.position", "model.rotation", "model.size"})
    settingRow(workspace, key);
  drawObjectButtons(workspace);
}

}  // namespace

void drawObjectPicker(Workspace& workspace) {
  if (workspace.scene().objects.size() < 2) return;
  beginRow("Object");
  objectDropDown(workspace);
}

void toggleObjectShown(Workspace& workspace, std::size_t object) {
  const std::string key = visibleKey(workspace, object);
  workspace.session.set(key, !std::get<bool>(workspace.value(key)));
}

void drawAddMenu(Workspace& workspace) {
  if (std::exchange(workspace.addMenuWanted, false)) ImGui::OpenPopup("add");
  if (!ImGui::BeginPopup("add")) return;
  if (listItem(0, "A model or scene…", false, icons::kFolder)) workspace.session.chooseAndAdd();
  notePlace("add file");
  ImGui::Separator();
  int id = 0;
  for (const SceneObject& shape : builtinShapes()) {
    if (listItem(++id, titleOf(shape.name), false))
      workspace.session.act(act::AddObject{shape.model});
    notePlace("add " + shape.name);
  }
  ImGui::EndPopup();
}

void ObjectList::draw(Workspace& workspace) {
  if (workspace.selected() && !std::exchange(hadSelection_, true)) open_ = true;
  const ImVec2 start = ImGui::GetCursorPos();
  const float width = beginRow("     Objects");
  const Area label = Area::ofLastItem();
  const ImVec2 control = ImGui::GetCursorPos();
  ImGui::SetCursorPos(start);
  if (ImGui::InvisibleButton("fold Objects", toGui(label.size()))) open_ = !open_;
  notePlace("fold Objects");
  drawIcon(open_ ? icons::kDown : icons::kRight, label.at({0, 0.5f}) + glm::vec2(lines(0.4f), 0),
           theme::kFaint);
  ImGui::SameLine(control.x);
  ImGui::SetNextItemWidth(width);
  objectDropDown(workspace);
  ImGui::SameLine(0, 0);
  if (iconButton("add object", icons::kPlus, "Add a model or a shape (Shift+A)"))
    workspace.addMenuWanted = true;
  if (!open_) return;

  drawObjectRows(workspace);
  const Scene& scene = workspace.scene();
  if (workspace.selected() || scene.objects.size() == 1) {
    drawSelectedObject(workspace, scene.objects[workspace.selectedOrSubject()]);
  } else {
    hint("Click an object to place it.");
  }
  ImGui::Separator();
}

}  // namespace pelage
