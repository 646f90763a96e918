#include "ui/editor/editor.h"

#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "settings/scene_file.h"
#include "settings/scene_paths.h"
#include "ui/editor/quality.h"

namespace pelage {
namespace {

std::unique_ptr<Stage> stageAt(Quality quality, Scene scene, const SceneAssets& assets,
                               glm::ivec2 viewSize) {
  limitRendering(quality, scene.settings.render);
  return std::make_unique<Stage>(scene, assets, pictureSize(quality, viewSize),
                                 detailFor(quality, scene));
}

std::string lastingName(const std::string& input) {
  return !input.empty() && isFile(input) ? absolutePath(input) : input;
}

// A pin can stop a cloth from swinging round its pole, which would take it from under the brush.
void showPins(Scene& scene) {
  scene.settings.view.sway = SwayView::Mask;
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    if (objectSettings(scene, object).sway.fit != SwayFit::Flag) continue;
    scene.objects[object].overrides["sway.vane"] = false;
  }
}

bool writtenAfter(const std::string& path, const std::string& other) {
  std::error_code missing;
  return std::filesystem::last_write_time(pathFromUtf8(path), missing) >
         std::filesystem::last_write_time(pathFromUtf8(other), missing);
}

}  // namespace

Editor::Editor(const LoadedScene& first, const std::string& input, Quality quality)
    : scene_(first.scene),
      saved_(first.scene),
      history_(first.scene),
      input_(lastingName(input)),
      document_(first.document),
      assignments_(first.assignments),
      savedCamera_(first.scene.settings.camera),
      wantedQuality_(quality),
      quality_(qualityThatFits(quality, first.scene, first.assets, {viewSize_})),
      stage_(stageAt(quality_, first.scene, first.assets, viewSize_)) {}

void Editor::advance(double seconds) {
  const double step = std::min(seconds, kLongestFrame);
  if (loader_.ready()) takeLoaded();
  if (arrivalLoader_.ready()) takeArrival();
  watchFiles(seconds);
  stale_ = tug_.advance(step) || stale_;
  if (stale_) show();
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
    takeBack();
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

std::string Editor::save(const std::string& path) {
  const Scene kept = workScene();
  std::string earlier = document_.save(kept, path);
  saved_ = inLesson() ? lesson_->before : scene_;
  savedCamera_ = kept.settings.camera;
  input_ = lastingName(path);
  assignments_.clear();
  conflict_ = false;
  return earlier;
}

void Editor::recover(const std::string& copy, const std::string& input) {
  opening_ = {input, Opening::Kind::Recovered};
  loader_.start([copy, input] {
    LoadedScene loaded = loadingOf(copy, {})();
    loaded.document = SceneDocument(input);
    if (writtenAfter(input, copy)) loaded.document.forget();
    return loaded;
  });
}

void Editor::open(const std::string& input) {
  opening_ = {input};
  loader_.start([input] { return loadingOf(input, {})(); });
}

void Editor::revert() {
  readAgain(Opening::Kind::Reverted);
}

void Editor::readAgain(Opening::Kind kind) {
  opening_ = {input_, kind};
  loader_.start(
      [input = input_, assignments = assignments_] { return loadingOf(input, assignments)(); });
}

void Editor::adopt(const LoadedScene& loaded, const Opening& opening) {
  using enum Opening::Kind;
  // The user may have gone on working, or saved, while it loaded.
  if (opening.kind == Changed && (unsaved() || loaded.document.changedOnDisk())) {
    conflict_ = unsaved() && document_.changedOnDisk();
    return;
  }
  const bool again = opening.kind == Changed || opening.kind == Reverted;
  const Quality quality = qualityThatFits(wantedQuality_, loaded.scene, loaded.assets, {viewSize_});
  std::unique_ptr<Stage> stage = stageAt(quality, loaded.scene, loaded.assets, viewSize_);
  if (again) stage->seek(stage_->time());
  const bool compareAgain = again && comparing();
  comparison_.reset();
  stage_ = std::move(stage);
  quality_ = quality;
  if (again) {
    history_.commit(scene_);
    history_.commit(loaded.scene);
  } else {
    history_ = History(loaded.scene);
  }
  scene_ = loaded.scene;
  saved_ = opening.kind == Recovered ? Scene() : scene_;
  input_ = lastingName(opening.input);
  document_ = loaded.document;
  assignments_ = loaded.assignments;
  conflict_ = false;
  ++openings_;
  reloadFailure_.clear();
  if (!again || savedCamera_ != scene_.settings.camera) viewpoint_ = {};
  savedCamera_ = scene_.settings.camera;
  if (!again) {
    choice_ = {};
    arrivals_.clear();
    arrivalLoader_.abandon();
  }
  transform_.reset();
  keyframesBeforeDrag_.reset();
  lesson_.reset();
  stroke_ = {};
  tug_ = {};
  picture_ = nullptr;
  stale_ = stale_ || again;
  if (compareAgain) apply(act::Compare());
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
  stale_ = true;
}

// Before the view takes the memory, the stage gives up what it must.
void Editor::fitView(glm::ivec2 size, bool comparing) {
  const Scene& scene = assetsFit(stage_->assets(), scene_) ? scene_ : stage_->scene();
  const Quality fits = qualityThatFits(wantedQuality_, scene, stage_->assets(), {size, comparing});
  if (std::exchange(quality_, fits) == fits) return;
  stale_ = true;
  stage_->setDetail(detailFor(fits, scene));
}

void Editor::startReload() {
  if (loader_.busy() || assetsServe(stage_->assets(), scene_)) return;
  loader_.start([scene = scene_, reuse = stage_->assets()] {
    return LoadedScene{scene, loadAssets(scene, reuse)};
  });
}

void Editor::takeLoaded() {
  if (const std::optional<Opening> opening = std::exchange(opening_, std::nullopt)) {
    adopt(loader_.take(), *opening);
    return;
  }
  SceneAssets assets;
  try {
    assets = loader_.take().assets;
  } catch (const std::exception& error) {
    // Either an edit asked for a bad file, and is taken back, or a file has gone bad on disk.
    // That one is tried until it mends, but reported once.
    constexpr double kRetry = 3;  // s
    untilFileCheck_ = kRetry;
    if (assetsServe(stage_->assets(), history_.present())) {
      takeBack();
    } else if (std::exchange(reloadFailure_, error.what()) == error.what()) {
      return;
    }
    throw;
  }
  reloadFailure_.clear();
  if (assetsServe(assets, scene_)) show(&assets);
  startReload();
}

void Editor::watchFiles(double seconds) {
  constexpr double kInterval = 0.5;  // s
  untilFileCheck_ -= seconds;
  if (untilFileCheck_ > 0) return;
  untilFileCheck_ = kInterval;
  if (!loader_.busy() && document_.takeChange()) {
    conflict_ = unsaved();
    if (!conflict_) readAgain(Opening::Kind::Changed);
  }
  startReload();
}

void Editor::finishLoading() {
  while (loading()) loader_.busy() ? takeLoaded() : takeArrival();
  while (stale_) show();
  commitIfReleased();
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

void Editor::show(const SceneAssets* assets) {
  Scene shown = scene_;
  viewpoint_.impose(shown);
  tug_.impose(shown);
  if (brush_.brush == Brush::Pin) showPins(shown);
  picture_ = nullptr;
  try {
    const SceneAssets& used = assets != nullptr ? *assets : stage_->assets();
    if (assetsFit(used, shown)) {
      quality_ = qualityThatFits(wantedQuality_, shown, used, {viewSize_, comparing()});
    }
    limitRendering(quality_, shown.settings.render);
    stale_ = assets == nullptr && limitGrowth(shown);
    const float detail = detailFor(quality_, shown);
    stage_->setDetail(detail);
    assets != nullptr ? stage_->update(shown, *assets) : stage_->update(shown);
    if (paused_) stage_->settleEdits();
    if (!comparison_) return;
    comparison_->setDetail(detail);
    comparison_->follow();
    if (paused_) comparison_->settleEdits();
  } catch (const std::exception&) {
    stale_ = false;
    takeBack();
    throw;
  }
}

void Editor::takeBack() {
  if (scene_ == history_.present()) return;
  scene_ = history_.present();
  stale_ = true;
}

// An edit becomes a step only once the stage has taken all of it, so every step can be shown.
void Editor::commitIfReleased() {
  if (!released_ || stale_ || (loader_.busy() && !opening_)) return;
  history_.commit(scene_);
  released_ = false;
}

}  // namespace pelage
