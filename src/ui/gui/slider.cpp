#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "core/words.h"
#include "ui/gui/widgets.h"

namespace pelage {
namespace {

// A logarithmic slider that starts at 0 is shifted, so that it spans three decades.
double shiftOf(const SliderRange& range) {
  return range.min > 0 ? 0 : 1e-3 * range.max - range.min;
}

double shareOf(double value, const SliderRange& range) {
  const double held = std::clamp(value, range.min, range.max);
  if (!range.logarithmic) return (held - range.min) / (range.max - range.min);
  const double shift = shiftOf(range);
  return std::log((held + shift) / (range.min + shift)) /
         std::log((range.max + shift) / (range.min + shift));
}

// Rounded to what a pixel or so can tell apart, so that scene files hold tidy numbers.
double valueAt(double share, const SliderRange& range) {
  const double shift = shiftOf(range);
  const double ratio = (range.max + shift) / (range.min + shift);
  const double exact = range.logarithmic ? (range.min + shift) * std::pow(ratio, share) - shift
                                         : std::lerp(range.min, range.max, share);
  const double size = range.logarithmic ? exact + shift : range.max - range.min;
  const double step =
      std::max(std::pow(10, std::floor(std::log10(size)) - 2), range.whole ? 1. : 0);
  return std::clamp(std::round(exact / step) * step, range.min, range.max) + 0.0;  // never -0
}

std::string numberText(double value, const SliderRange& range) {
  if (range.whole && value >= 0) return grouped(static_cast<std::uint64_t>(value));
  if (std::abs(value) >= 1000) return fmt::format("{:.0f}", value);
  if (value != 0 && std::abs(value) < 1e-4) return fmt::format("{:.6f}", value);
  return fmt::format("{:.4g}", value);
}

void drawSlider(const Area& area, double value, const SliderRange& range, bool hot) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rounding = ImGui::GetStyle().FrameRounding;
  const ImVec2 min = toGui(area.min);
  const ImVec2 max = toGui(area.max);
  list.AddRectFilled(min, max, hot ? theme::kFieldHot : theme::kField, rounding);
  const auto edge = [&](double number) {
    return std::round(area.at({shareOf(number, range), 0}).x);
  };
  const auto [left, right] = std::minmax({edge(0), edge(value)});
  list.PushClipRect({left, min.y}, {right, max.y}, true);
  list.AddRectFilled(min, max, hot ? theme::kFillHot : theme::kFill, rounding);
  list.PopClipRect();

  const std::string number = numberText(value, range);
  const std::string unit = range.unit.empty() ? "" : fmt::format(" {}", range.unit);
  const glm::vec2 size = fromGui(ImGui::CalcTextSize((number + unit).c_str()));
  const glm::vec2 start = glm::floor(glm::max(area.centre() - 0.5f * size, area.min));
  list.PushClipRect(min, max, true);
  list.AddText(toGui(start), theme::kText, number.c_str());
  list.AddText({start.x + ImGui::CalcTextSize(number.c_str()).x, start.y}, theme::kLabel,
               unit.c_str());
  list.PopClipRect();
}

// The slider that has the pointer or the keyboard. There is only ever one.
struct SliderInUse {
  double share = 0;
  bool dragged = false;
  ImGuiID typing = 0;
  int typingSince = 0;  // frame
};
SliderInUse inUse;

std::optional<double> typeNumber(const char* name, double value, const SliderRange& range) {
  const int frames = ImGui::GetFrameCount() - inUse.typingSince;
  if (frames == 1) ImGui::SetKeyboardFocusHere();
  const std::string shown =
      range.whole ? fmt::format("{:.0f}", value) : fmt::format("{}", static_cast<float>(value));
  const std::optional<std::string> typed = textField(name, shown);
  // Focus takes a frame or two to arrive.
  if (frames > 3 && !ImGui::IsItemActive()) inUse.typing = 0;
  const std::optional<double> number = typed ? parseNumber(trimmed(*typed)) : std::nullopt;
  return number && range.whole ? std::round(*number) : number;
}

}  // namespace

std::optional<double> slider(const char* name, double value, const SliderRange& range) {
  const ImGuiID id = ImGui::GetID(name);
  if (inUse.typing == id) return typeNumber(name, value, range);

  ImGui::InvisibleButton(name, {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
  notePlace(name);
  const Area area = Area::ofLastItem();
  const ImGuiIO& io = ImGui::GetIO();
  std::optional<double> changed;
  if (ImGui::IsItemActivated()) {
    inUse.share = shareOf(value, range);
    inUse.dragged = false;
  } else if (itemHeld() && io.MouseDelta.x != 0) {
    constexpr double kFine = 0.1;
    inUse.share += (io.KeyShift ? kFine : 1) * io.MouseDelta.x / area.size().x;
    inUse.dragged =
        inUse.dragged || std::abs(io.MousePos.x - io.MouseClickedPos[0].x) >= lines(0.15f);
    if (inUse.dragged) changed = valueAt(std::clamp(inUse.share, 0., 1.), range);
  }
  if (ImGui::IsItemDeactivated() && !inUse.dragged && ImGui::IsItemHovered()) {
    inUse.typing = id;
    inUse.typingSince = ImGui::GetFrameCount();
  }
  const bool hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (hot) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  drawSlider(area, changed.value_or(value), range, hot);
  return changed;
}

bool sliderRow(const char* label, float& value, const SliderRange& range, std::string_view help) {
  beginRow(label, help);
  const std::optional<double> changed = slider(label, value, range);
  tooltip(help);
  if (changed) value = static_cast<float>(std::clamp(*changed, range.min, range.max));
  return changed.has_value();
}

}  // namespace pelage
