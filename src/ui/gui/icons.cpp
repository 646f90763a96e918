#include "ui/gui/icons.h"

#include <cmath>
#include <initializer_list>

#include "ui/gui/area.h"

namespace pelage {
namespace {

// Draws in a box from -7 to 7, with Y down.
class Pen {
 public:
  Pen(glm::vec2 centre, ImU32 colour, float scale)
      : centre_(centre), colour_(colour), unit_(scale * ImGui::GetFontSize() / 20) {}

  void line(std::initializer_list<glm::vec2> points) const {
    for (const glm::vec2 point : points) list_->PathLineTo(at(point));
    stroke();
  }
  void fill(std::initializer_list<glm::vec2> clockwise) const {
    for (const glm::vec2 point : clockwise) list_->PathLineTo(at(point));
    list_->PathFillConvex(colour_);
  }
  void box(glm::vec2 min, glm::vec2 max) const { fill({min, {max.x, min.y}, max, {min.x, max.y}}); }
  void curve(glm::vec2 from, glm::vec2 toward, glm::vec2 to) const {
    list_->PathLineTo(at(from));
    list_->PathBezierQuadraticCurveTo(at(toward), at(to), 8);
    stroke();
  }
  void arc(glm::vec2 centre, float radius, float fromDegrees, float toDegrees) const {
    list_->PathArcTo(at(centre), unit_ * radius, glm::radians(fromDegrees), glm::radians(toDegrees),
                     20);
    stroke();
  }
  void arrowhead(glm::vec2 tip, glm::vec2 along) const {
    const glm::vec2 across(-along.y, along.x);
    fill({tip, tip - 3.5f * along + 2.6f * across, tip - 3.5f * along - 2.6f * across});
  }
  // A strand from the skin at the bottom of the box.
  void strand(float x, float top) const { curve({x, 7}, {x - 0.5f, top + 3}, {x + 2, top}); }

 private:
  ImVec2 at(glm::vec2 point) const { return toGui(centre_ + unit_ * point); }
  void stroke() const { list_->PathStroke(colour_, ImDrawFlags_None, 1.4f * unit_); }

  ImDrawList* list_ = ImGui::GetWindowDrawList();
  glm::vec2 centre_;
  ImU32 colour_;
  float unit_;
};

void drawStylingIcon(Icon icon, const Pen& pen) {
  if (icon == Icon::Colour) {
    pen.fill({{0, -7}, {4, 0}, {4.5f, 3}, {3, 6}, {0, 7}, {-3, 6}, {-4.5f, 3}, {-4, 0}});
  } else if (icon == Icon::Puff) {
    for (const float x : {-1.f, -0.5f, 0.f, 0.5f, 1.f}) {
      pen.curve({2.5f * x, 7}, {3 * x, 0}, {7 * x, -7 + 6 * x * x});
    }
  } else if (icon == Icon::Clump) {
    for (const float x : {-6.f, -2.f, 2.f, 6.f}) pen.curve({x, 7}, {0.2f * x, 2}, {0, -7});
  } else if (icon == Icon::Curl) {
    pen.arc({0, 0}, 6.5f, 90, 270);
    pen.arc({0, -1.5f}, 5, -90, 90);
    pen.arc({0, 0.5f}, 3, 90, 270);
    pen.arc({0, -1}, 1.5f, -90, 90);
  } else if (icon == Icon::Cut) {
    for (const float side : {-1.f, 1.f}) {
      pen.arc({3.8f * side, 4.8f}, 2.2f, 0, 360);
      pen.line({{2.6f * side, 3}, {-3.5f * side, -7}});
    }
  } else if (icon == Icon::Smooth) {
    pen.line({{-7, -2}, {-4.2f, -6}, {-1.4f, -2}, {1.4f, -6}, {4.2f, -2}, {7, -6}});
    pen.curve({-7, 5.5f}, {0, 0.5f}, {7, 5.5f});
  } else if (icon == Icon::Erase) {
    pen.fill({{2, -7}, {7, -2}, {2, 3}, {-3, -2}});
    pen.line({{-3, -2}, {-7, 2}, {-3, 6}, {-1, 6}, {2, 3}});
    pen.line({{-1, 6}, {7, 6}});
  } else if (icon == Icon::Pin) {
    pen.box({-2.5f, -7}, {2.5f, -1});
    pen.box({-5, -1}, {5, 1.2f});
    pen.line({{0, 1}, {0, 7.5f}});
  } else {
    pen.line({{1, -4}, {-6, 3}, {-7, 7}, {-3, 6}, {4, -1}});
    pen.fill({{4, -7.5f}, {7.5f, -4}, {4, -0.5f}, {0.5f, -4}});
  }
}

void drawToolIcon(Icon icon, const Pen& pen) {
  if (icon == Icon::Orbit) {
    pen.arc({0, 0}, 6, -40, 255);
    pen.arrowhead({2, -6}, {1, 0});
    pen.arc({0, 0}, 1.2f, 0, 360);
  } else if (icon == Icon::Focus) {
    pen.arc({0, 0}, 4.5f, 0, 360);
    for (const float side : {-1.f, 1.f}) {
      pen.line({{2.5f * side, 0}, {7 * side, 0}});
      pen.line({{0, 2.5f * side}, {0, 7 * side}});
    }
  } else if (icon == Icon::Grow) {
    for (const float x : {-6.f, -2.5f, 1.f, 4.5f}) pen.strand(x, -5);
    pen.line({{-7, 7}, {7, 7}});
  } else if (icon == Icon::Shave) {
    pen.strand(-6, -5);
    pen.line({{-7, 7}, {7, 7}});
    pen.line({{-1, -3}, {6, 4}});
    pen.line({{6, -3}, {-1, 4}});
  } else if (icon == Icon::Lengthen || icon == Icon::Shorten) {
    const bool up = icon == Icon::Lengthen;
    for (const float x : {-6.f, -2.5f}) pen.strand(x, up ? -7 : 1);
    pen.line({{-7, 7}, {7, 7}});
    pen.line({{4.5f, -4}, {4.5f, 2}});
    pen.arrowhead({4.5f, up ? -7 : 5}, {0, up ? -1 : 1});
  } else if (icon == Icon::Comb) {
    pen.box({-7, -5}, {7, -2});
    for (const float x : {-6.3f, -3.15f, 0.f, 3.15f, 6.3f}) pen.line({{x, -2}, {x, 5}});
  } else if (icon == Icon::Drag) {
    for (const glm::vec2 way : {glm::vec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      pen.line({{0, 0}, 5.f * way});
      pen.arrowhead(8.f * way, way);
    }
  } else {
    pen.line({{-7, -2.5f}, {1, -2.5f}});
    pen.arc({1, -4.8f}, 2.3f, 90, -160);
    pen.line({{-7, 0.7f}, {7, 0.7f}});
    pen.line({{-7, 3.8f}, {-1, 3.8f}});
    pen.arc({-1, 5.6f}, 1.8f, -90, 160);
  }
}

}  // namespace

void drawIcon(Icon icon, glm::vec2 centre, ImU32 colour, float scale) {
  const Pen pen(centre, colour, scale);
  switch (icon) {
    case Icon::Play:
      return pen.fill({{-4, -6}, {6, 0}, {-4, 6}});
    case Icon::Pause:
      pen.box({-5, -5}, {-1, 5});
      return pen.box({1, -5}, {5, 5});
    case Icon::Step:
      pen.fill({{-5, -5}, {2, 0}, {-5, 5}});
      return pen.box({3, -5}, {5, 5});
    case Icon::Rewind:
      pen.fill({{5, 5}, {-2, 0}, {5, -5}});
      return pen.box({-5, -5}, {-3, 5});
    case Icon::Reset:
      pen.arc({0, 0.5f}, 4.5f, -90, 190);
      return pen.arrowhead({-3.5f, -4}, {-1, 0});
    case Icon::Close:
      pen.line({{-4, -4}, {4, 4}});
      return pen.line({{4, -4}, {-4, 4}});
    case Icon::Folder:
      pen.box({-6, -5}, {-1, -3});
      return pen.box({-6, -3}, {6, 5});
    case Icon::File:
      return pen.line({{-4, 6}, {-4, -6}, {1, -6}, {4, -3}, {4, 6}, {-4.7f, 6}});
    case Icon::Up:
      return pen.line({{-4, 2}, {0, -2}, {4, 2}});
    case Icon::Down:
      return pen.line({{-4, -2}, {0, 2}, {4, -2}});
    case Icon::Right:
      return pen.line({{-2, -4}, {2, 0}, {-2, 4}});
    case Icon::Plus:
      pen.line({{-5, 0}, {5, 0}});
      return pen.line({{0, -5}, {0, 5}});
    case Icon::Eye:
      pen.curve({-7, 0}, {0, -8}, {7, 0});
      pen.curve({-7, 0}, {0, 8}, {7, 0});
      return pen.arc({0, 0}, 1.5f, 0, 360);
    case Icon::ClosedEye:
      for (const float x : {-4.f, 0.f, 4.f})
        pen.line({{x, x == 0 ? 2 : 1}, {1.3f * x, x == 0 ? 5 : 4}});
      return pen.curve({-7, -2}, {0, 6}, {7, -2});
    case Icon::KeyCamera:
      pen.fill({{-2.5f, -2.8f}, {0.3f, 0}, {-2.5f, 2.8f}, {-5.3f, 0}});
      [[fallthrough]];
    case Icon::Camera:
      pen.line({{-7.5f, 4.7f}, {-7.5f, -4.7f}, {2.5f, -4.7f}, {2.5f, 4.7f}, {-8.2f, 4.7f}});
      return pen.fill({{2.5f, 0}, {8, -4}, {8, 4}});
    default:
      if (icon >= Icon::Colour && icon <= Icon::Eyedropper) return drawStylingIcon(icon, pen);
      return drawToolIcon(icon, pen);
  }
}

}  // namespace pelage
