#include "ui/gui/theme.h"

#include <initializer_list>

namespace pelage {

ImGuiStyle themeStyle(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 2};
  style.ItemSpacing = {8, 4};
  style.ItemInnerSpacing = {6, 4};
  style.ScrollbarSize = 10;
  style.WindowBorderSize = 0;
  style.WindowRounding = style.PopupRounding = style.ScrollbarRounding = 6;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 4;
  style.ScaleAllSizes(scale);

  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  paint(theme::kText, {ImGuiCol_Text});
  paint(theme::kFaint, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(theme::kPanel, {ImGuiCol_WindowBg});
  paint(theme::kBar, {ImGuiCol_MenuBarBg, ImGuiCol_PopupBg, ImGuiCol_ChildBg, ImGuiCol_TitleBg,
                      ImGuiCol_TitleBgActive});
  paint(theme::kLine, {ImGuiCol_Border, ImGuiCol_Separator});
  paint(theme::kField, {ImGuiCol_FrameBg, ImGuiCol_Button});
  paint(theme::kFieldHot,
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
  paint(theme::kFill,
        {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
  paint(theme::kFillHot, {ImGuiCol_PlotHistogram});
  paint(theme::kAccent,
        {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines});
  paint(0, {ImGuiCol_ScrollbarBg});
  paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
  return style;
}

}  // namespace pelage
