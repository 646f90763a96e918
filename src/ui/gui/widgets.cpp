#include "ui/gui/widgets.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <map>
#include <utility>

namespace pelage {
namespace {

constexpr ImGuiWindowFlags kFixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                                          ImGuiWindowFlags_NoFocusOnAppearing;

struct Place {
  Area area;
  int frame = 0;
};

std::map<std::string, Place, std::less<>>& places() {
  static std::map<std::string, Place, std::less<>> all;
  return all;
}

void drawText(glm::vec2 position, std::string_view words, ImU32 colour, float right) {
  const ImVec4 clip(position.x, position.y, right, position.y + lines(2));
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, toGui(glm::floor(position)),
                                      ImGui::GetColorU32(colour), words.data(),
                                      words.data() + words.size(), 0, &clip);
}

int resizeText(ImGuiInputTextCallbackData* data) {
  auto& words = *static_cast<std::string*>(data->UserData);
  words.resize(data->BufTextLen);
  data->Buf = words.data();
  return 0;
}

}  // namespace

void notePlace(std::string_view name) {
  if (ImGui::IsItemVisible()) notePlace(name, Area::ofLastItem());
}

void notePlace(std::string_view name, const Area& area) {
  auto found = places().find(name);
  if (found == places().end()) found = places().emplace(name, Place()).first;
  found->second = {area, ImGui::GetFrameCount()};
}

std::optional<Area> placeOf(std::string_view name) {
  const auto found = places().find(name);
  if (found == places().end() || found->second.frame != ImGui::GetFrameCount()) return {};
  return found->second.area;
}

void beginPanel(const char* id, const Area& area, ImU32 colour, std::optional<glm::vec2> padding,
                ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(toGui(area.min));
  ImGui::SetNextWindowSize(toGui(area.size()));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                      padding ? toGui(*padding) : ImGui::GetStyle().WindowPadding);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, colour);
  ImGui::Begin(id, nullptr, kFixedWindow | ImGuiWindowFlags_NoBringToFrontOnFocus | flags);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(3);
}

void beginOverlay(const char* id, glm::vec2 position, glm::vec2 pivot, float width) {
  ImGui::SetNextWindowPos(toGui(position), ImGuiCond_Always, toGui(pivot));
  ImGui::SetNextWindowSize({width, 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, theme::kOverlay);
  ImGui::Begin(id, nullptr,
               kFixedWindow | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleColor();
}

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

void text(std::string_view words, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void hint(std::string_view words, ImU32 colour) {
  ImGui::PushTextWrapPos(0);
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
  ImGui::Dummy({0, lines(0.15f)});
  text(words, theme::kAccent);
  const glm::vec2 start = Area::ofLastItem().at({1, 0.55f}) + glm::vec2(lines(0.4f), 0);
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  ImGui::GetWindowDrawList()->AddLine(toGui(glm::floor(start)), {right, std::floor(start.y)},
                                      theme::kLine);
}

bool fold(const std::string& title) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID(title.c_str());
  ImGui::PushID(title.c_str());
  const bool open = storage.GetBool(id);
  if (listItem(0, title, false, open ? icons::kDown : icons::kRight)) storage.SetBool(id, !open);
  ImGui::PopID();
  notePlace("fold " + title);
  return open;
}

bool beginTooltip() {
  constexpr float kDelay = 0.5f;  // s
  static glm::vec2 restingAt(0);
  static double restingSince = 0;
  if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return false;
  const glm::vec2 pointer = mousePlace();
  if (glm::distance(pointer, restingAt) > lines(0.5f)) {
    restingAt = pointer;
    restingSince = ImGui::GetTime();
  }
  if (ImGui::GetTime() - restingSince < kDelay) return false;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(lines(17));
  return true;
}

void endTooltip() {
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void tooltip(std::string_view words) {
  if (words.empty() || !beginTooltip()) return;
  text(words, theme::kText);
  endTooltip();
}

bool itemHeld() {
  return (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && ImGui::IsMousePosValid();
}

float columnWidth(int count) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  return std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap);
}

bool button(const char* label, float width, std::string_view help, bool enabled) {
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(label, {width, 0});
  ImGui::EndDisabled();
  notePlace(label);
  tooltip(help);
  return pressed;
}

bool accentButton(const char* label, float width, std::string_view help, bool enabled) {
  ImGui::PushStyleColor(ImGuiCol_Button, theme::kAccent);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, theme::kAccentHot);
  ImGui::PushStyleColor(ImGuiCol_Text, theme::kCanvas);
  const bool pressed = button(label, width, {}, enabled);
  ImGui::PopStyleColor(3);
  tooltip(help);
  return pressed;
}

bool checkbox(std::string_view name, bool on, std::string_view help, bool enabled) {
  ImGui::PushID(name.data(), name.data() + name.size());
  ImGui::BeginDisabled(!enabled);
  const bool clicked = ImGui::Checkbox("##on", &on);
  ImGui::EndDisabled();
  ImGui::PopID();
  notePlace(name);
  tooltip(help);
  return clicked;
}

std::optional<Colour> colourField(const char* name, Colour colour) {
  if (ImGui::ColorButton("##swatch", {colour.srgb.r, colour.srgb.g, colour.srgb.b, 1},
                         ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                         {ImGui::CalcItemWidth(), 0})) {
    ImGui::OpenPopup("picker");
  }
  notePlace(name);
  if (!ImGui::BeginPopup("picker")) return {};
  const bool changed =
      ImGui::ColorPicker3("##picker", &colour.srgb.r,
                          ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex);
  ImGui::EndPopup();
  if (!changed) return {};
  return Colour::nearestTo(colour.srgb);
}

bool iconButton(const char* name, Icon icon, std::string_view help, bool lit, float scale) {
  const float side = std::round(scale * ImGui::GetFrameHeight());
  const bool pressed = ImGui::InvisibleButton(name, {side, side});
  const Area area = Area::ofLastItem();
  const bool hot = ImGui::IsItemHovered();
  if (lit || hot) {
    ImGui::GetWindowDrawList()->AddRectFilled(toGui(area.min), toGui(area.max),
                                              lit ? theme::kAccent : theme::kFieldHot,
                                              ImGui::GetStyle().FrameRounding);
  }
  const ImU32 unlit = hot ? theme::kText : theme::kLabel;
  drawIcon(icon, area.centre(), lit ? theme::kCanvas : unlit, std::sqrt(scale));
  notePlace(name);
  tooltip(help);
  return pressed;
}

bool listItem(int id, std::string_view label, bool selected, Icon icon) {
  const float indent = lines(icon ? 1.15f : 0.2f);
  const float width = ImGui::CalcTextSize(label.data(), label.data() + label.size()).x;
  const bool fitted = (ImGui::GetCurrentWindow()->Flags & ImGuiWindowFlags_AlwaysAutoResize) != 0;
  const glm::vec2 start = fromGui(ImGui::GetCursorScreenPos());
  ImGui::PushID(id);
  // A menu is as wide as its widest line, and this one's text is no part of the item.
  const bool pressed =
      ImGui::Selectable("##item", selected, static_cast<int>(ImGuiSelectableFlags_SpanAvailWidth),
                        {fitted ? indent + width : 0, 0});
  ImGui::PopID();
  if (icon) drawIcon(icon, start + glm::vec2(lines(0.45f), lines(0.5f)), theme::kFaint);
  drawText(start + glm::vec2(indent, 0), label, theme::kText, ImGui::GetItemRectMax().x);
  return pressed;
}

float beginRow(std::string_view label, std::string_view help) {
  const float whole = ImGui::GetContentRegionAvail().x;
  const float labelWidth = std::round(0.38f * whole);
  ImGui::Dummy({labelWidth, ImGui::GetFrameHeight()});
  const Area area = Area::ofLastItem();
  drawText(area.min + glm::vec2(0, ImGui::GetStyle().FramePadding.y), label, theme::kLabel,
           area.max.x - lines(0.1f));
  tooltip(help);
  ImGui::SameLine(0, 0);
  const float width = std::max(whole - labelWidth - ImGui::GetFrameHeight(), 1.f);
  ImGui::SetNextItemWidth(width);
  return width;
}

bool beginDropDown(const char* name, std::string_view shown) {
  const glm::vec2 start = fromGui(ImGui::GetCursorScreenPos());
  const glm::vec2 size(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
  ImGuiWindow* owner = ImGui::GetCurrentWindow();
  const bool open = ImGui::BeginCombo(fmt::format("##{}", name).c_str(), nullptr,
                                      ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
  // An open list is the current window by now, and the closed part belongs to its owner.
  ImGuiWindow* current = std::exchange(ImGui::GetCurrentContext()->CurrentWindow, owner);
  drawText(start + fromGui(ImGui::GetStyle().FramePadding), shown, theme::kText,
           start.x + size.x - size.y);
  drawIcon(icons::kDown, start + size - 0.5f * size.y, theme::kFaint);
  ImGui::GetCurrentContext()->CurrentWindow = current;
  if (!open) notePlace(name);
  return open;
}

std::optional<std::size_t> dropDown(const char* name, std::string_view shown,
                                    std::span<const std::string> items) {
  std::optional<std::size_t> chosen;
  if (!beginDropDown(name, shown)) return chosen;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (listItem(static_cast<int>(i), items[i], items[i] == shown)) chosen = i;
    notePlace(fmt::format("{} {}", name, i));
  }
  ImGui::EndCombo();
  return chosen;
}

std::optional<std::size_t> segments(const char* name, std::span<const std::string> items,
                                    std::size_t lit) {
  const float gap = lines(0.1f);
  const float width = (ImGui::CalcItemWidth() + gap) / static_cast<float>(items.size()) - gap;
  std::optional<std::size_t> chosen;
  ImGui::PushID(name);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, gap);
    ImGui::PushStyleColor(ImGuiCol_Button, i == lit ? theme::kFill : theme::kField);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, i == lit ? theme::kFillHot : theme::kFieldHot);
    if (ImGui::Button(items[i].c_str(), {width, 0})) chosen = i;
    ImGui::PopStyleColor(2);
    notePlace(fmt::format("{} {}", name, items[i]));
  }
  ImGui::PopStyleVar();
  ImGui::PopID();
  return chosen;
}

bool liveText(const char* name, std::string& words, const char* placeholder,
              ImGuiInputTextFlags flags) {
  const bool changed = ImGui::InputTextWithHint(
      fmt::format("##{}", name).c_str(), placeholder, words.data(), words.capacity() + 1,
      flags | ImGuiInputTextFlags_CallbackResize, resizeText, &words);
  notePlace(name);
  return changed;
}

std::optional<std::string> textField(const char* name, const std::string& words,
                                     const char* placeholder) {
  static std::string typed;  // only one field has the keyboard
  std::string shown = words;
  const bool changed = liveText(name, shown, placeholder, ImGuiInputTextFlags_AutoSelectAll);
  if (changed || ImGui::IsItemEdited()) typed = shown;
  if (ImGui::IsItemDeactivatedAfterEdit() && typed != words) return typed;
  return {};
}

}  // namespace pelage
