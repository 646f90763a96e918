#include "ui/panels/viewport.h"

#include <fmt/format.h>

#include <algorithm>

#include "ui/gui/widgets.h"
#include "ui/panels/frame_guide.h"

namespace pelage {
namespace {

bool overWipe(const Workspace& workspace, const Area& area) {
  const RecordSettings& record = workspace.editor().stage().settings().record;
  return workspace.editor().comparing() && record.layout == CompareLayout::Wipe &&
         std::abs(ImGui::GetMousePos().x - area.at({record.wipe, 0}).x) < lines(0.4f);
}

// With a brush, Ctrl inverts it.
bool focuses(const Workspace& workspace) {
  return workspace.pickingFocus || (ImGui::GetIO().KeyCtrl && !workspace.tool->paints());
}

}  // namespace

Viewport::Gesture Viewport::gestureAtPress(const Workspace& workspace, const Area& area) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || io.KeyShift) return Gesture::Pan;
  if (focuses(workspace)) return Gesture::Focus;
  if (overWipe(workspace, area)) return Gesture::Wipe;
  return io.KeyAlt || workspace.tool->kind == Tool::Kind::Orbit ? Gesture::Orbit : Gesture::Tool;
}

void Viewport::continueGesture(Workspace& workspace, const Area& area) const {
  Session& session = workspace.session;
  const glm::vec2 pointer = mousePlace();
  const glm::vec2 point = area.pointOf(pointer);
  const glm::vec2 moved =
      ImGui::IsItemActivated() ? glm::vec2(0) : fromGui(ImGui::GetIO().MouseDelta) / area.size().y;
  if (gesture_ == Gesture::Focus) {
    workspace.pickingFocus = false;
    if (moved != glm::vec2(0) || ImGui::IsItemActivated()) session.act(act::Focus{point});
    return;
  }
  if (gesture_ == Gesture::Tool) {
    if (workspace.tool->paints())
      return paintWithPointer(workspace, area, ImGui::IsItemActivated());
    // The model may be moving under a pointer that is not.
    if (workspace.tool->kind == Tool::Kind::Blow) return session.act(act::Blow{point});
    if (moved == glm::vec2(0) && !ImGui::IsItemActivated()) return;
    return session.act(act::Drag{point});
  }
  if (moved == glm::vec2(0)) return;
  if (gesture_ == Gesture::Orbit) session.act(act::Orbit{moved});
  if (gesture_ == Gesture::Pan) session.act(act::Pan{moved});
  if (gesture_ == Gesture::Wipe) {
    session.set("record.wipe", std::clamp((pointer.x - area.min.x) / area.size().x, 0.f, 1.f));
  }
}

void Viewport::draw(Workspace& workspace, const Area& whole, const Area& area) {
  const ImGuiIO& io = ImGui::GetIO();
  const glm::ivec2 pixels =
      glm::max(glm::ivec2(glm::round(area.size() * fromGui(io.DisplayFramebufferScale))), 1);
  if (pixels != workspace.editor().viewSize()) workspace.session.act(act::Resize{pixels});

  beginPanel("view", whole, 0, glm::vec2(0),
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::InvisibleButton("view", toGui(whole.size()),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  notePlace("view", area);
  drawKeyedCamera(workspace, area);
  if (ImGui::IsItemActivated()) gesture_ = gestureAtPress(workspace, area);
  if (!gizmo_.work(workspace, area) && itemHeld()) continueGesture(workspace, area);
  if (ImGui::IsItemHovered()) {
    if (io.MouseWheel != 0) workspace.session.act(act::Zoom{io.MouseWheel});
    if (focuses(workspace)) {
      constexpr float kScale = 2;  // to show round the pointer
      drawIcon(icons::kFocus, mousePlace(), theme::kAccent, kScale);
    } else if (overWipe(workspace, area)) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    } else if (workspace.tool->kind == Tool::Kind::Drag) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    } else if (workspace.tool->kind != Tool::Kind::Orbit && !io.KeyAlt) {
      hoverWithBrush(workspace, area);
    }
  }
  ImGui::End();
}

void drawToolbar(Workspace& workspace, const Area& area) {
  constexpr float kButtonScale = 1.35f;
  const float margin = (area.size().x - std::round(kButtonScale * ImGui::GetFrameHeight())) / 2;
  beginPanel("tools", area, theme::kBar, glm::vec2(margin), ImGuiWindowFlags_NoScrollbar);
  const bool grooming = workspace.tool->paints() || workspace.tab == Tab::Groom;
  for (std::size_t i = 0; i < (grooming ? tools().size() : kNumberedTools); ++i) {
    const Tool& tool = tools()[i];
    if (i > 0 && tool.paints() != tools()[i - 1].paints()) ImGui::Separator();
    const std::string help = fmt::format(
        "{}{}\n{}", tool.name, i < kNumberedTools ? fmt::format(" ({})", i + 1) : "", tool.help);
    if (iconButton(tool.name, tool.icon, help, &tool == workspace.tool, kButtonScale)) {
      workspace.chooseTool(tool);
    }
  }
  ImGui::End();
}

}  // namespace pelage
