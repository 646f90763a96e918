#include "ui/gui/ramp_editor.h"

#include <algorithm>

#include "ui/gui/widgets.h"

namespace pelage {
namespace {

// Over a chequer, where the strand's own colour shows.
void drawRampBar(const Ramp& ramp, const Area& area) {
  constexpr int kColumns = 96, kColumnsPerSquare = 4;
  for (int x = 0; x < kColumns; ++x) {
    const glm::vec2 across = glm::vec2(x, x + 1) / float{kColumns};
    const glm::vec4 over = rampAt(ramp, 0.5f * (across.x + across.y));
    for (int y = 0; y < 2; ++y) {
      const float under = (x / kColumnsPerSquare + y) % 2 == 0 ? 0.1f : 0.2f;
      const glm::vec3 shown = glm::convertLinearToSRGB(glm::vec3(over) + under * (1 - over.a));
      const float top = 0.5f * static_cast<float>(y);
      ImGui::GetWindowDrawList()->AddRectFilled(
          toGui(area.at({across.x, top})), toGui(area.at({across.y, top + 0.5f})),
          ImGui::ColorConvertFloat4ToU32({shown.r, shown.g, shown.b, 1}));
    }
  }
}

void markStops(const Ramp& ramp, int chosen, const Area& area) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (int i = 0; i < std::ssize(ramp); ++i) {
    const ImVec2 at = toGui(area.at({ramp[i].position, 1}));
    const glm::vec3 colour = ramp[i].colour.srgb;
    list->AddCircleFilled(at, lines(0.4f), i == chosen ? theme::kAccent : theme::kText);
    list->AddCircleFilled(at, lines(0.28f),
                          ImGui::ColorConvertFloat4ToU32({colour.r, colour.g, colour.b, 1}));
  }
}

// The stop at `position`. If there is none, one is added that changes nothing yet.
int stopAt(Ramp& ramp, float position) {
  constexpr float kReach = 0.03f;
  const auto away = [&](const RampStop& stop) { return std::abs(stop.position - position); };
  auto stop = std::ranges::min_element(ramp, {}, away);
  if (stop == ramp.end() || (away(*stop) > kReach && ramp.size() < kMostRampStops)) {
    const glm::vec4 over = rampAt(ramp, position);
    const Colour colour{over.a > 0 ? glm::convertLinearToSRGB(glm::vec3(over) / over.a)
                                   : glm::vec3(1)};
    stop = ramp.insert(std::ranges::upper_bound(ramp, position, {}, &RampStop::position),
                       {position, colour, over.a});
  }
  return static_cast<int>(stop - ramp.begin());
}

// A stop stays between its neighbours, and makes a sharp edge where it meets one.
void dragStops(Ramp& ramp, int& chosen) {
  const float below = lines(0.45f);  // the bar, where the stops' handles hang
  ImGui::InvisibleButton("stops", {ImGui::CalcItemWidth(), lines(2) + below});
  notePlace("ramp stops");
  Area area = Area::ofLastItem();
  area.max.y -= below;
  const float share = (ImGui::GetMousePos().x - area.at({0, 0}).x) / ImGui::GetItemRectSize().x;
  const float position = std::round(100 * std::clamp(share, 0.f, 1.f)) / 100;
  if (ImGui::IsItemActivated()) {
    chosen = stopAt(ramp, position);
  } else if (itemHeld() && chosen >= 0 && ImGui::GetMouseDragDelta().x != 0) {
    ramp[chosen].position =
        std::clamp(position, chosen > 0 ? ramp[chosen - 1].position : 0,
                   chosen + 1 < std::ssize(ramp) ? ramp[chosen + 1].position : 1);
  }
  drawRampBar(ramp, area);
  markStops(ramp, chosen, area);
}

void editStops(Ramp& ramp) {
  int& kept = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("chosen"));
  int chosen = std::min(std::max(kept, 0), static_cast<int>(ramp.size()) - 1);
  ImGui::PushItemWidth(lines(14));
  text("Root to tip. Click for a stop, then colour it.", theme::kFaint);
  dragStops(ramp, chosen);
  kept = chosen;
  if (chosen >= 0) {
    glm::vec4 picked(ramp[chosen].colour.srgb, ramp[chosen].opacity);
    if (ImGui::ColorPicker4("##stop", &picked.r,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex |
                                ImGuiColorEditFlags_AlphaBar)) {
      picked = glm::clamp(picked, 0.f, 1.f);
      // A clear stop that is given a colour should show it.
      const bool revealed = picked.a == 0 && ramp[chosen].opacity == 0;
      ramp[chosen] = {ramp[chosen].position, {picked}, revealed ? 1 : picked.a};
    }
    if (button("Remove this stop")) ramp.erase(ramp.begin() + chosen);
  }
  ImGui::PopItemWidth();
}

}  // namespace

std::optional<Ramp> rampEditor(const char* name, Ramp ramp) {
  const std::string before = formatRamp(ramp);
  if (ImGui::InvisibleButton("##ramp", {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()})) {
    ImGui::OpenPopup("ramp");
  }
  notePlace(name);
  drawRampBar(ramp, Area::ofLastItem());
  if (!ImGui::BeginPopup("ramp")) return {};
  editStops(ramp);
  ImGui::EndPopup();
  return formatRamp(ramp) == before ? std::nullopt : std::optional(ramp);
}

}  // namespace pelage
