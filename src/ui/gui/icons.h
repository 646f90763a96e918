#pragma once

#include <imgui.h>

#include <glm/glm.hpp>
#include <initializer_list>

namespace pelage {

// Draws into the current window, in a box from -7 to 7 with Y down.
class Pen {
 public:
  Pen(glm::vec2 centre, ImU32 colour, float scale)
      : centre_(centre), colour_(colour), unit_(scale * ImGui::GetFontSize() / 20) {}

  void line(std::initializer_list<glm::vec2> points) const;
  void fill(std::initializer_list<glm::vec2> clockwise) const;
  void box(glm::vec2 min, glm::vec2 max) const { fill({min, {max.x, min.y}, max, {min.x, max.y}}); }
  void curve(glm::vec2 from, glm::vec2 toward, glm::vec2 to) const;
  void arc(glm::vec2 centre, float radius, float fromDegrees, float toDegrees) const;
  void arrowhead(glm::vec2 tip, glm::vec2 along) const;

 private:
  ImVec2 at(glm::vec2 point) const;
  void stroke() const { list_->PathStroke(colour_, ImDrawFlags_None, 1.4f * unit_); }

  ImDrawList* list_ = ImGui::GetWindowDrawList();
  glm::vec2 centre_;
  ImU32 colour_;
  float unit_;
};

// Icons are strokes, so they are sharp at any scale. Those of the tools are in panels/tools.cpp.
using Icon = void (*)(const Pen& pen);

// About a line of text across.
inline void drawIcon(Icon icon, glm::vec2 centre, ImU32 colour, float scale = 1) {
  icon(Pen(centre, colour, scale));
}

namespace icons {
extern const Icon kPlay, kPause, kStep, kRewind, kReset, kClose, kFolder, kFile, kUp, kDown, kRight,
    kPlus, kEye, kClosedEye, kCamera, kKeyCamera, kFocus, kEyedropper;
}  // namespace icons

}  // namespace pelage
