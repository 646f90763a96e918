#include "ui/editor/editor.h"

#include <utility>

#include "core/error.h"
#include "settings/tracks.h"
#include "ui/editor/quality.h"

namespace pelage {
namespace {

bool sameObjects(const Scene& a, const Scene& b) {
  return std::ranges::equal(a.objects, b.objects, [](const SceneObject& x, const SceneObject& y) {
    return x.name == y.name && x.model == y.model;
  });
}

// A pin can stop a cloth from swinging round its pole, which would take it from under the brush.
void showPins(Scene& scene) {
  scene.settings.view.sway = SwayView::Mask;
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    if (objectSettings(scene, object).sway.fit != SwayFit::Flag) continue;
    scene.objects[object].overrides["sway.vane"] = false;
  }
}

}  // namespace

// Edits only mark the stage stale, so many in a frame cost one update.
void Editor::apply(const Action& action) {
  // These two gestures work from a copy of what they change, which any other edit would outdate.
  if (!isOneOf<act::Resize, act::UseQuality, act::Pause, act::Seek, act::Cancel>(action)) {
    if (!isOneOf<act::TransformObject>(action)) transform_.reset();
    if (!isOneOf<act::MoveKeys>(action)) keyframesBeforeDrag_.reset();
  }
  std::visit([this](const auto& kind) { this->handle(kind); }, action);
}

void Editor::advance(double seconds) {
  const double step = std::min(seconds, kLongestFrame);
  if (loader_.ready()) takeLoaded();
  if (objectLoader_.ready()) addLoadedObject();
  watchFiles(seconds);
  stageStale_ = objectDrag_.advance(step) || stageStale_;
  flushEdits();
  commitIfReleased();
  if (paused_) return;
  picture_ = nullptr;
  stage_->advance(step);
}

const Texture& Editor::draw() {
  if (picture_ != nullptr) return *picture_;
  const glm::ivec2 size = pictureSize(quality_, viewSize_);
  try {
    if (size != stage_->pictureSize()) {
      stage_->setPictureSize(size);
      if (paused_) stage_->settleEdits();
    }
    picture_ = comparison_ ? &comparison_->draw(size) : &stage_->draw(size);
  } catch (const Error&) {
    if (scene_ == history_.present()) comparison_.reset();
    rollBack();
    throw;
  }
  return *picture_;
}

Scene Editor::keptScene() const {
  Scene kept = scene_;
  if (cameraState() == CameraState::Moved) viewpoint_.writeInto(kept);
  return kept;
}

SceneAssets Editor::keptAssets() const {
  const SceneAssets& shown = stage_->assets();
  return assetsServe(shown, scene_) ? shown : loadAssets(scene_, shown);
}

void Editor::renewStage(Quality quality, const std::function<void()>& between) {
  const Scene shown = stage_->scene();  // which its assets serve, while others may be loading
  const SceneAssets assets = stage_->assets();
  const double time = stage_->time();
  picture_ = nullptr;
  comparison_.reset();
  stage_.reset();
  between();
  wantedQuality_ = quality;
  quality_ = qualityThatFits(quality, shown, assets, {viewSize_});
  stage_ = stageAt(quality_, shown, assets, viewSize_);
  stage_->seek(time);
  stageStale_ = true;
}

void Editor::handle(const act::Set& set) {
  const std::size_t equals = set.value.find('=');
  if (equals == std::string::npos) fail("{:.200}: has no value. Write key=value.", set.value);
  const std::string key = set.value.substr(0, equals), text = set.value.substr(equals + 1);
  const auto keyframes = scene_.keyframes;
  assign(scene_, key, text, stage_->time());
  followWindEdit(key, text);
  // Or a slider's drag would leave a keyframe at every frame.
  if (scene_.keyframes != keyframes) paused_ = true;
  if (placesCamera(key)) viewpoint_.release();
  markEdited();
}

void Editor::handle(act::Release /*release*/) {
  stageStale_ = stageStale_ || strokeSettled_;
  stroke_.lift();
  objectDrag_.release();
  setPuff({});
  released_ = true;
  flushEdits();
  // Keyframes of a speed also change how far things have come by now.
  if (paused_ && scene_.keyframes != history_.present().keyframes) {
    handle(act::Seek{static_cast<float>(stage_->time())});
  }
  commitIfReleased();
}

void Editor::handle(act::Undo /*undo*/) {
  moveInHistory(&History::undo, &History::redo);
}

void Editor::handle(act::Redo /*redo*/) {
  moveInHistory(&History::redo, &History::undo);
}

void Editor::moveInHistory(void (History::*move)(), void (History::*back)()) {
  history_.commit(scene_);
  released_ = false;
  (history_.*move)();
  if (sameObjects(scene_, history_.present())) {
    scene_ = history_.present();
    return markEdited();
  }
  try {
    showObjects(history_.present());
  } catch (const std::exception&) {
    (history_.*back)();
    throw;
  }
}

void Editor::markEdited() {
  stageStale_ = true;
  startReload();
}

void Editor::flushEdits() {
  if (stageStale_) updateStage();
}

void Editor::dropGestures() {
  transform_.reset();
  keyframesBeforeDrag_.reset();
  stroke_.lift();
  objectDrag_ = {};
}

// Scattering happens on this thread, so a coat thickens by one page of roots a frame.
bool Editor::limitGrowth(Scene& shown) const {
  const double growth = static_cast<double>(kPageSlots) / detailFor(quality_, stage_->scene());
  bool limited = false;
  if (!assetsFit(stage_->assets(), shown)) return false;
  for (std::size_t object = 0; object < shown.objects.size(); ++object) {
    for (std::size_t layer = 0; layer < layerCount(shown.objects[object]); ++layer) {
      const Groom* groom = stage_->assets()[object].grooms[layer].get();
      if (groom == nullptr) continue;
      const auto scattered = static_cast<int>(groom->pageCount() * kPageSlots);
      const int had = std::max(scattered, layerSettings(stage_->scene(), object, layer).count);
      const double most = had + growth;
      if (layerSettings(shown, object, layer).count <= most) continue;
      valuesOf(shown.objects[object], layer)["fur.count"] = static_cast<int>(most);
      limited = true;
    }
  }
  return limited;
}

void Editor::updateStage(const SceneAssets* assets) {
  Scene shown = scene_;
  viewpoint_.applyTo(shown);
  objectDrag_.applyTo(shown);
  if (brush_.brush == Brush::Pin) showPins(shown);
  picture_ = nullptr;
  try {
    const SceneAssets& used = assets != nullptr ? *assets : stage_->assets();
    if (assetsFit(used, shown)) {
      quality_ = qualityThatFits(wantedQuality_, shown, used, {viewSize_, comparing()});
    }
    limitRendering(quality_, shown.settings.render);
    stageStale_ = assets == nullptr && limitGrowth(shown);
    const float detail = detailFor(quality_, shown);
    stage_->setDetail(detail);
    assets != nullptr ? stage_->update(shown, *assets) : stage_->update(shown);
    // Long hair is slow to settle, so only a stroke's first frame and its release do all of that.
    const bool stroking = paused_ && stroke_.onLongHair();
    if (std::exchange(strokeSettled_, stroking) && stroking) {
      stage_->relaxHair();
    } else if (paused_) {
      stage_->settleEdits();
    }
    if (!comparison_) return;
    comparison_->setDetail(detail);
    comparison_->follow();
    if (paused_) comparison_->settleEdits();
  } catch (const std::exception&) {
    stageStale_ = false;
    rollBack();
    throw;
  }
}

void Editor::rollBack() {
  if (scene_ == history_.present()) return;
  scene_ = history_.present();
  stageStale_ = true;
}

// An edit becomes a step only once the stage has taken all of it, so every step can be shown.
void Editor::commitIfReleased() {
  if (!released_ || stageStale_ || (loader_.busy() && !opening_)) return;
  history_.commit(scene_);
  released_ = false;
}

}  // namespace pelage
