// The parts of Editor that paint fur and pins.
#include "ui/editor/editor.h"

namespace pelage {

BrushContext Editor::brushContext() {
  return {*stage_, scene_, choice_, brush_, [this](glm::vec2 point) { return projection(point); }};
}

std::vector<BrushRing> Editor::brushRings(glm::vec2 point) {
  return stroke_.rings(point, brushContext());
}

void Editor::handle(const act::UseBrush& use) {
  // The pin brush shows the mask that it paints.
  stale_ = stale_ || (use.options.brush == Brush::Pin) != (brush_.brush == Brush::Pin);
  brush_ = use.options;
}

void Editor::handle(act::Paint paint) {
  if (stroke_.moveTo(paint.point, brushContext(), scene_)) stale_ = true;
}

void Editor::handle(act::PickColour pick) {
  brush_.colour = stroke_.colourAt(pick.point, brushContext()).value_or(brush_.colour);
}

void Editor::handle(act::ClearPaint /*clear*/) {
  for (std::size_t object = 0; object < scene_.objects.size(); ++object) {
    if (!choice_.paints(scene_, object)) continue;
    std::erase_if(paintOf(scene_.objects[object], choice_.layer(scene_)),
                  [](const Dab& dab) { return dab.brush != Brush::Pin; });
  }
  stale_ = true;
}

void Editor::handle(act::ClearPins /*clear*/) {
  for (std::size_t object = 0; object < scene_.objects.size(); ++object) {
    if (!takesPins(scene_, choice_, object)) continue;
    std::erase_if(scene_.objects[object].paint,
                  [](const Dab& dab) { return dab.brush == Brush::Pin; });
  }
  stale_ = true;
}

}  // namespace pelage
