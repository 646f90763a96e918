#include "ui/panels/side_panel.h"

#include "ui/gui/widgets.h"

namespace pelage {
namespace {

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

void SidePanel::draw(Workspace& workspace, const Area& area) {
  constexpr std::array kTitles = {"Scene", "Groom", "Record", "Export", "Learn"};  // as in Tab
  const glm::vec2 split(area.min.x, area.min.y + lines(1.4f));
  beginPanel("tabs", {area.min, {area.max.x, split.y}}, theme::kPanel, glm::vec2(0),
             ImGuiWindowFlags_NoScrollbar);
  for (std::size_t i = 0; i < kTitles.size(); ++i) {
    const auto tab = static_cast<Tab>(i);
    if (i > 0) ImGui::SameLine(0, 0);
    if (tabButton(kTitles.at(i), area.size().x / kTitles.size(), tab == workspace.tab)) {
      workspace.tab = tab;
    }
  }
  ImGui::End();

  beginPanel(kTitles.at(static_cast<std::size_t>(workspace.tab)), {split, area.max}, theme::kPanel);
  if (workspace.tab == Tab::Scene) drawSceneTab(workspace, objects_, search_);
  if (workspace.tab == Tab::Groom) drawGroomTab(workspace);
  if (workspace.tab == Tab::Record) record_.draw(workspace);
  if (workspace.tab == Tab::Export) export_.draw(workspace);
  if (workspace.tab == Tab::Learn) learn_.draw(workspace);
  ImGui::End();
}

}  // namespace pelage
