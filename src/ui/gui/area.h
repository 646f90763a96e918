#pragma once

#include <imgui.h>

#include <cmath>
#include <glm/glm.hpp>

namespace pelage {

inline ImVec2 toGui(glm::vec2 v) {
  return {v.x, v.y};
}
inline glm::vec2 fromGui(ImVec2 v) {
  return {v.x, v.y};
}

inline glm::vec2 mousePlace() {
  return fromGui(ImGui::GetMousePos());
}

// Lengths in the layout are in lines of text, so that they follow the monitor's scale.
inline float lines(float count) {
  return std::round(count * ImGui::GetFontSize());
}

// A rectangle of the window, in its units from the top left.
struct Area {
  glm::vec2 min{0};
  glm::vec2 max{0};

  glm::vec2 size() const { return max - min; }
  glm::vec2 at(glm::vec2 share) const { return min + share * size(); }
  glm::vec2 centre() const { return at({0.5f, 0.5f}); }
  // To and from the points that actions take: in heights of this area, from its centre.
  glm::vec2 pointOf(glm::vec2 place) const { return (place - centre()) / size().y; }
  glm::vec2 placeOf(glm::vec2 point) const { return centre() + size().y * point; }
  static Area ofLastItem() {
    return {fromGui(ImGui::GetItemRectMin()), fromGui(ImGui::GetItemRectMax())};
  }
};

}  // namespace pelage
