// The parts of Editor that are no edit: the view, the clock, and the tools that play with the fur.
#include <fmt/format.h>

#include "core/error.h"
#include "gpu/program.h"
#include "settings/objects.h"
#include "ui/editor/editor.h"
#include "ui/editor/quality.h"

namespace pelage {

Projection Editor::projection(glm::vec2 point) const {
  const glm::vec2 size(viewSize_);
  if (!comparison_) return {stage_->camera(viewSize_)};
  const Comparison::Pane pane = comparison_->paneAt(0.5f * size + point * size.y, viewSize_);
  return {stage_->camera(paneSize()),
          (glm::vec2(pane.origin) + 0.5f * (glm::vec2(pane.size) - size)) / size.y};
}

glm::ivec2 Editor::paneSize() const {
  return comparison_ ? comparison_->paneAt({}, viewSize_).size : viewSize_;
}

Viewpoint& Editor::heldViewpoint() {
  viewpoint_.hold(*stage_, paneSize());
  stageStale_ = true;
  return viewpoint_;
}

void Editor::handle(act::Orbit orbit) {
  heldViewpoint().orbit(orbit.value);
}

void Editor::handle(act::Pan pan) {
  heldViewpoint().pan(pan.value, projection());
}

void Editor::handle(act::Zoom zoom) {
  heldViewpoint().zoom(zoom.value);
}

void Editor::handle(const act::Frame& frame) {
  const auto object = frame.value.empty() ? kSubject : findObject(scene_, frame.value);
  if (object) heldViewpoint().frame(*stage_, stage_->bounds(*object), paneSize());
}

void Editor::handle(act::FrameAll /*frame*/) {
  flushEdits();
  Bounds all;
  for (std::size_t object = 0; object < scene_.objects.size(); ++object) {
    if (objectSettings(scene_, object).model.visible) all.add(stage_->bounds(object));
  }
  if (all.empty()) return;
  viewpoint_.frame(*stage_, all, paneSize());
  stageStale_ = true;
}

void Editor::handle(act::Home /*home*/) {
  viewpoint_.release();
  updateStage();
}

void Editor::handle(act::Focus focus) {
  flushEdits();
  const std::optional<float> depth = depthAt(*stage_, projection(focus.value), focus.value);
  if (!depth) return;
  const Setting& setting = settingNamed("camera.focus");
  // Blender's default. With no f-stop, the click would seem to do nothing.
  if (!stage_->settings().camera.fstop) handle(act::Set{"camera.fstop=2.8"});
  handle(act::Set{
      fmt::format("{}={:.5g}", setting.key, std::clamp<double>(*depth, setting.min, setting.max))});
}

void Editor::handle(act::Drag drag) {
  heldViewpoint();  // or a camera that frames the subject would go with it
  objectDrag_.pull(*stage_, projection(drag.value), drag.value);
}

void Editor::handle(act::Blow blow) {
  constexpr float kSpread = 2;  // a jet is felt beyond the brush's ring
  setPuff(puffAt(*stage_, projection(blow.value), blow.value, kSpread * brush_.radius));
}

void Editor::setPuff(const std::optional<Puff>& puff) {
  comparison_ ? comparison_->setPuff(puff) : stage_->setPuff(puff);
}

void Editor::handle(act::Pause pause) {
  paused_ = pause.value;
}

void Editor::handle(act::Step /*step*/) {
  paused_ = true;
  picture_ = nullptr;
  stage_->advance(Stage::kStep);
}

void Editor::handle(act::Seek seek) {
  flushEdits();
  picture_ = nullptr;
  stage_->seek(std::max(seek.value, 0.f));
}

// Before the view takes the memory, the stage gives up what it must.
void Editor::fitView(bool comparing) {
  const Scene& scene = assetsFit(stage_->assets(), scene_) ? scene_ : stage_->scene();
  const auto use = [&](Quality quality) {
    if (std::exchange(quality_, quality) == quality) return;
    stageStale_ = true;
    stage_->setDetail(detailFor(quality, scene));
  };
  try {
    use(qualityThatFits(wantedQuality_, scene, stage_->assets(), {viewSize_, comparing}));
  } catch (const Error&) {
    // A comparison can be refused, but the window's size cannot.
    if (comparing == this->comparing()) use(Quality::Low);
    throw;
  }
}

void Editor::handle(act::Resize resize) {
  viewSize_ = resize.value;
  picture_ = nullptr;
  fitView(comparing());
}

void Editor::handle(act::UseQuality use) {
  wantedQuality_ = use.value;
  stageStale_ = true;
  fitView(comparing());
}

void Editor::handle(act::Compare compare) {
  if (compare.value == comparing()) return;
  fitView(compare.value);
  picture_ = nullptr;
  const float detail = detailFor(quality_, stage_->scene());
  comparison_ = compare.value ? std::make_unique<Comparison>(*stage_, detail) : nullptr;
}

void Editor::handle(act::ReloadShaders /*reload*/) {
  reloadPrograms();
  picture_ = nullptr;
}

}  // namespace pelage
