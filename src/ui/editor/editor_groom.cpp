// The parts of Editor that edit layers, and paint fur and pins.
#include "ui/editor/editor.h"

namespace pelage {

void Editor::handle(const act::AddLayer& add) {
  addLayer(scene_.objects[selection_.owner(scene_)], add.value);
  selection_.layerName = add.value;
  markEdited();
}

void Editor::handle(const act::DuplicateLayer& duplicate) {
  duplicateLayer(scene_, selection_.owner(scene_), selection_.layer(scene_), duplicate.value);
  selection_.layerName = duplicate.value;
  markEdited();
}

void Editor::handle(const act::RenameLayer& rename) {
  renameLayer(scene_, selection_.owner(scene_), selection_.layer(scene_), rename.value);
  selection_.layerName = rename.value;
  markEdited();
}

void Editor::handle(act::RemoveLayer /*remove*/) {
  removeLayer(scene_, selection_.owner(scene_), selection_.layer(scene_));
  selection_.layerName = kCoatName;
  markEdited();
}

BrushContext Editor::brushContext() {
  return {*stage_, scene_, selection_, brush_,
          [this](glm::vec2 point) { return projection(point); }};
}

std::vector<BrushRing> Editor::brushRings(glm::vec2 point) {
  return stroke_.rings(point, brushContext());
}

void Editor::handle(const act::UseBrush& use) {
  // The pin brush shows the mask that it paints.
  stageStale_ = stageStale_ || (use.value.brush == Brush::Pin) != (brush_.brush == Brush::Pin);
  brush_ = use.value;
}

void Editor::handle(act::Paint paint) {
  if (stroke_.moveTo(paint.value, brushContext())) stageStale_ = true;
}

void Editor::handle(act::PickColour pick) {
  brush_.colour = stroke_.colourAt(pick.value, brushContext()).value_or(brush_.colour);
}

void Editor::handle(act::ClearPaint /*clear*/) {
  for (std::size_t object = 0; object < scene_.objects.size(); ++object) {
    if (!selection_.paints(scene_, object)) continue;
    std::erase_if(paintOf(scene_.objects[object], selection_.layer(scene_)),
                  [](const Dab& dab) { return dab.brush != Brush::Pin; });
  }
  stageStale_ = true;
}

void Editor::handle(act::ClearPins /*clear*/) {
  for (std::size_t object = 0; object < scene_.objects.size(); ++object) {
    if (!takesPins(scene_, selection_, object)) continue;
    std::erase_if(scene_.objects[object].paint,
                  [](const Dab& dab) { return dab.brush == Brush::Pin; });
  }
  stageStale_ = true;
}

}  // namespace pelage
