#include "ui/gui/icons.h"

#include "ui/gui/area.h"

namespace pelage {

ImVec2 Pen::at(glm::vec2 point) const {
  return toGui(centre_ + unit_ * point);
}

void Pen::line(std::initializer_list<glm::vec2> points) const {
  for (const glm::vec2 point : points) list_->PathLineTo(at(point));
  stroke();
}

void Pen::fill(std::initializer_list<glm::vec2> clockwise) const {
  for (const glm::vec2 point : clockwise) list_->PathLineTo(at(point));
  list_->PathFillConvex(colour_);
}

void Pen::curve(glm::vec2 from, glm::vec2 toward, glm::vec2 to) const {
  list_->PathLineTo(at(from));
  list_->PathBezierQuadraticCurveTo(at(toward), at(to), 8);
  stroke();
}

void Pen::arc(glm::vec2 centre, float radius, float fromDegrees, float toDegrees) const {
  list_->PathArcTo(at(centre), unit_ * radius, glm::radians(fromDegrees), glm::radians(toDegrees),
                   20);
  stroke();
}

void Pen::arrowhead(glm::vec2 tip, glm::vec2 along) const {
  const glm::vec2 across(-along.y, along.x);
  fill({tip, tip - 3.5f * along + 2.6f * across, tip - 3.5f * along - 2.6f * across});
}

namespace icons {

const Icon kPlay = [](const Pen& pen) { pen.fill({{-4, -6}, {6, 0}, {-4, 6}}); };
const Icon kPause = [](const Pen& pen) {
  for (const float x : {-5.f, 1.f}) pen.box({x, -5}, {x + 4, 5});
};
const Icon kStep = [](const Pen& pen) {
  pen.fill({{-5, -5}, {2, 0}, {-5, 5}});
  pen.box({3, -5}, {5, 5});
};
const Icon kRewind = [](const Pen& pen) {
  pen.fill({{5, 5}, {-2, 0}, {5, -5}});
  pen.box({-5, -5}, {-3, 5});
};
const Icon kReset = [](const Pen& pen) {
  pen.arc({0, 0.5f}, 4.5f, -90, 190);
  pen.arrowhead({-3.5f, -4}, {-1, 0});
};
const Icon kClose = [](const Pen& pen) {
  for (const float x : {-4.f, 4.f}) pen.line({{x, -4}, {-x, 4}});
};
const Icon kFolder = [](const Pen& pen) {
  pen.box({-6, -5}, {-1, -3});
  pen.box({-6, -3}, {6, 5});
};
const Icon kFile = [](const Pen& pen) {
  pen.line({{-4, 6}, {-4, -6}, {1, -6}, {4, -3}, {4, 6}, {-4.7f, 6}});
};
const Icon kUp = [](const Pen& pen) { pen.line({{-4, 2}, {0, -2}, {4, 2}}); };
const Icon kDown = [](const Pen& pen) { pen.line({{-4, -2}, {0, 2}, {4, -2}}); };
const Icon kRight = [](const Pen& pen) { pen.line({{-2, -4}, {2, 0}, {-2, 4}}); };
const Icon kPlus = [](const Pen& pen) {
  pen.line({{-5, 0}, {5, 0}});
  pen.line({{0, -5}, {0, 5}});
};
const Icon kEye = [](const Pen& pen) {
  for (const float y : {-8.f, 8.f}) pen.curve({-7, 0}, {0, y}, {7, 0});
  pen.arc({0, 0}, 1.5f, 0, 360);
};
const Icon kClosedEye = [](const Pen& pen) {
  for (const glm::vec2 lash : {glm::vec2(-4, 1), {0, 2}, {4, 1}}) {
    pen.line({lash, {1.3f * lash.x, lash.y + 3}});
  }
  pen.curve({-7, -2}, {0, 6}, {7, -2});
};
const Icon kCamera = [](const Pen& pen) {
  pen.line({{-7.5f, 4.7f}, {-7.5f, -4.7f}, {2.5f, -4.7f}, {2.5f, 4.7f}, {-8.2f, 4.7f}});
  pen.fill({{2.5f, 0}, {8, -4}, {8, 4}});
};
const Icon kKeyCamera = [](const Pen& pen) {
  pen.fill({{-2.5f, -2.8f}, {0.3f, 0}, {-2.5f, 2.8f}, {-5.3f, 0}});
  kCamera(pen);
};
const Icon kFocus = [](const Pen& pen) {
  pen.arc({0, 0}, 4.5f, 0, 360);
  for (const glm::vec2 way : {glm::vec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
    pen.line({2.5f * way, 7.f * way});
  }
};
const Icon kEyedropper = [](const Pen& pen) {
  pen.line({{1, -4}, {-6, 3}, {-7, 7}, {-3, 6}, {4, -1}});
  pen.fill({{4, -7.5f}, {7.5f, -4}, {4, -0.5f}, {0.5f, -4}});
};

}  // namespace icons
}  // namespace pelage
