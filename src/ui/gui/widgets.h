#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/colour.h"
#include "ui/gui/area.h"
#include "ui/gui/icons.h"
#include "ui/gui/theme.h"

// The controls that panels are made of. Text from users is drawn as it is, never as a format or id.
namespace pelage {

// A fixed panel; ImGui::End() closes either. An overlay fits its contents, and its `pivot` (a share
// of its size) lies at `position`.
void beginPanel(const char* id, const Area& area, ImU32 colour,
                std::optional<glm::vec2> padding = {}, ImGuiWindowFlags flags = 0);
void beginOverlay(const char* id, glm::vec2 position, glm::vec2 pivot, float width = 0);

// What `title` makes of each item, for a drop-down.
template <class Items, class Title>
std::vector<std::string> titlesOf(const Items& items, const Title& title) {
  std::vector<std::string> titles;
  for (const auto& item : items) titles.emplace_back(std::invoke(title, item));
  return titles;
}
// "1,250,000"
std::string grouped(std::uint64_t number);

void text(std::string_view words, ImU32 colour);
// Wrapped.
void hint(std::string_view words, ImU32 colour = theme::kFaint);
void heading(std::string_view words);
// A heading that opens and closes; closed at first.
bool fold(const std::string& title);

// Whether the pointer rests on the last item. If so, add to the tooltip and call endTooltip().
bool beginTooltip();
void endTooltip();
void tooltip(std::string_view words);

// Whether the last item has the pointer. A drag's last move may come in the frame of its release.
bool itemHeld();

// The width of each of `count` controls that fill the rest of the line.
float columnWidth(int count = 1);
bool button(const char* label, float width = 0, std::string_view help = {}, bool enabled = true);
bool accentButton(const char* label, float width = 0, std::string_view help = {},
                  bool enabled = true);
// Whether it was clicked, which would make it `!on`.
bool checkbox(std::string_view name, bool on, std::string_view help = {}, bool enabled = true);
// A swatch that opens a picker. Gives the colour when that changes it.
std::optional<Colour> colourField(const char* name, Colour colour);
bool iconButton(const char* name, Icon icon, std::string_view help, bool lit = false,
                float scale = 1);
// One line of a list.
bool listItem(int id, std::string_view label, bool selected, Icon icon = nullptr);

// Labels a line, and sets the width of the control that follows, leaving room for one icon.
// Returns that width.
float beginRow(std::string_view label, std::string_view help = {});

// The list drops open when this is true; ImGui::EndCombo() closes it.
bool beginDropDown(const char* name, std::string_view shown);
std::optional<std::size_t> dropDown(const char* name, std::string_view shown,
                                    std::span<const std::string> items);
// Buttons side by side, of which one is lit.
std::optional<std::size_t> segments(const char* name, std::span<const std::string> items,
                                    std::size_t lit);

// Edits `words` as they are typed.
bool liveText(const char* name, std::string& words, const char* placeholder = "",
              ImGuiInputTextFlags flags = 0);
// Gives the new text once typing has ended.
std::optional<std::string> textField(const char* name, const std::string& words,
                                     const char* placeholder = "");

struct SliderRange {
  double min = 0, max = 1;
  std::string_view unit;
  bool logarithmic = false;
  bool whole = false;
};
// Drag to change, finely with Shift; click to type any number, in range or not.
std::optional<double> slider(const char* name, double value, const SliderRange& range);
// A whole row for a number that must stay in range.
bool sliderRow(const char* label, float& value, const SliderRange& range, std::string_view help);

// Each control notes where it was last drawn under its name, for scripts that work the pointer.
void notePlace(std::string_view name);
void notePlace(std::string_view name, const Area& area);
std::optional<Area> placeOf(std::string_view name);

}  // namespace pelage
