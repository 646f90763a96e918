#include "ui/panels/viewport.h"

#include <fmt/format.h>

#include <algorithm>

#include "ui/gui/theme.h"
#include "ui/gui/widgets.h"
#include "ui/panels/brush_pointer.h"
#include "ui/panels/frame_guide.h"

namespace pelage {
namespace {

bool overWipe(const Workspace& workspace, const Area& area) {
  const RecordSettings& record = workspace.editor().stage().settings().record;
  return workspace.editor().comparing() && record.layout == CompareLayout::Wipe &&
         std::abs(ImGui::GetMousePos().x - area.at({record.wipe, 0}).x) < lines(0.4f);
}

void drawJetRing(const Workspace& workspace, const Area& area) {
  const BrushOptions& brush = workspace.editor().brush();
  const float radius = brush.radius * area.size().y;
  const ImVec2 pointer = ImGui::GetMousePos();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  // Light on dark, to show on any coat.
  list.AddCircle(pointer, radius, IM_COL32(0, 0, 0, 110), 64, 0.16f * ImGui::GetFontSize());
  list.AddCircle(pointer, radius, theme::kText, 64, 0.07f * ImGui::GetFontSize());
}

// With a brush, Ctrl inverts it.
bool focuses(const Workspace& workspace) {
  return workspace.pickingFocus || (ImGui::GetIO().KeyCtrl && !workspace.toolInfo().brush);
}

}  // namespace

Viewport::Gesture Viewport::gestureAtPress(const Workspace& workspace, const Area& area) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || io.KeyShift) return Gesture::Pan;
  if (focuses(workspace)) return Gesture::Focus;
  if (overWipe(workspace, area)) return Gesture::Wipe;
  return io.KeyAlt || workspace.tool == Tool::Orbit ? Gesture::Orbit : Gesture::Tool;
}

void Viewport::continueGesture(Workspace& workspace, const Area& area) const {
  Session& session = workspace.session;
  const glm::vec2 pointer = fromGui(ImGui::GetMousePos());
  const glm::vec2 point = (pointer - area.centre()) / area.size().y;
  const glm::vec2 moved =
      ImGui::IsItemActivated() ? glm::vec2(0) : fromGui(ImGui::GetIO().MouseDelta) / area.size().y;
  if (gesture_ == Gesture::Focus) {
    workspace.pickingFocus = false;
    if (moved != glm::vec2(0) || ImGui::IsItemActivated()) session.act(act::Focus{point});
    return;
  }
  if (gesture_ == Gesture::Tool) {
    if (workspace.toolInfo().brush)
      return paintWithPointer(workspace, area, ImGui::IsItemActivated());
    // The model may be moving under a pointer that is not.
    if (workspace.tool == Tool::Blow) return session.act(act::Blow{point});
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

  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
  beginPanel("view", whole, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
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
      drawIcon(Icon::Focus, fromGui(ImGui::GetMousePos()), theme::kAccent, kScale);
    } else if (overWipe(workspace, area)) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    } else if (workspace.tool == Tool::Drag) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    } else if (workspace.tool != Tool::Orbit && !io.KeyAlt) {
      workspace.toolInfo().brush ? hoverWithBrush(workspace, area) : drawJetRing(workspace, area);
    }
  }
  ImGui::End();
}

void drawToolbar(Workspace& workspace, const Area& area) {
  constexpr float kButtonScale = 1.35f;
  const float margin = (area.size().x - std::round(kButtonScale * ImGui::GetFrameHeight())) / 2;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(margin, margin));
  beginPanel("tools", area, theme::kBar, ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  const bool grooming =
      workspace.toolInfo().brush || workspace.groomTabFrame == ImGui::GetFrameCount();
  for (std::size_t i = 0; i < (grooming ? kTools.size() : kFirstTools); ++i) {
    const ToolInfo& tool = kTools.at(i);
    if (i > 0 && tool.brush.has_value() != kTools.at(i - 1).brush.has_value()) ImGui::Separator();
    const std::string help = fmt::format(
        "{}{}\n{}", tool.name, i < kFirstTools ? fmt::format(" ({})", i + 1) : "", tool.help);
    if (iconButton(tool.name, tool.icon, help, &tool == &workspace.toolInfo(), kButtonScale)) {
      workspace.chooseTool(static_cast<Tool>(i));
    }
  }
  ImGui::End();
}

}  // namespace pelage
