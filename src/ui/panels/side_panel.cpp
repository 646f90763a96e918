#include "ui/panels/side_panel.h"

#include "ui/gui/theme.h"
#include "ui/gui/widgets.h"

namespace pelage {
namespace {

struct Tab {
  const char* title;
  std::function<void()> draw;
};

bool tabButton(const char* title, float width, bool open) {
  const bool pressed = ImGui::InvisibleButton(title, {width, lines(1.4f)});
  notePlace(title);
  const Area area = Area::ofLastItem();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText(toGui(glm::floor(area.centre() - 0.5f * fromGui(ImGui::CalcTextSize(title)))),
               open || ImGui::IsItemHovered() ? theme::kText : theme::kFaint, title);
  list.AddRectFilled({area.min.x, area.max.y - lines(open ? 0.1f : 0.05f)}, toGui(area.max),
                     open ? theme::kAccent : theme::kLine);
  return pressed;
}

}  // namespace

void objectDropDown(Workspace& workspace) {
  std::vector<std::string> names = {"Whole scene"};
  for (const SceneObject& object : workspace.scene().objects) names.push_back(object.name);
  const std::size_t shown = workspace.selected() ? *workspace.selected() + 1 : 0;
  if (const std::optional<std::size_t> chosen = dropDown("object", names[shown], names)) {
    workspace.session.act(act::Choose{*chosen > 0 ? names[*chosen] : ""});
  }
  tooltip(
      "What settings, brushes, clips and exports go to. For the whole scene, fur settings go to "
      "all "
      "that has fur, sway settings to all that sways, and the rest to the subject");
}

void drawObjectPicker(Workspace& workspace) {
  if (workspace.scene().objects.size() < 2) return;
  beginRow("Object");
  objectDropDown(workspace);
}

void SidePanel::draw(Workspace& workspace, const Area& area) {
  const std::array tabs = {
      Tab{"Scene", [&] { drawSceneTab(workspace, objects_, search_); }},
      Tab{"Groom", [&] { drawGroomTab(workspace); }},
      Tab{"Record", [&] { record_.draw(workspace); }},
      Tab{"Learn", [&] { learn_.draw(workspace); }},
  };
  const glm::vec2 split(area.min.x, area.min.y + lines(1.4f));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
  beginPanel("tabs", {area.min, {area.max.x, split.y}}, theme::kPanel,
             ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    if (tabButton(tabs.at(i).title, area.size().x / tabs.size(), i == tab_)) tab_ = i;
  }
  ImGui::End();

  workspace.recordTabOpen = std::string_view(tabs.at(tab_).title) == "Record";
  beginPanel(tabs.at(tab_).title, {split, area.max}, theme::kPanel);
  tabs.at(tab_).draw();
  ImGui::End();
}

}  // namespace pelage
