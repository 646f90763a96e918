// The parts of Editor that open and save the scene, and follow its files on disk.
#include "core/files.h"
#include "settings/scene_paths.h"
#include "ui/editor/editor.h"
#include "ui/editor/quality.h"

namespace pelage {
namespace {

std::string absoluteIfFile(const std::string& input) {
  return !input.empty() && isFile(input) ? absolutePath(input) : input;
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
      input_(absoluteIfFile(input)),
      document_(first.document),
      assignments_(first.assignments),
      savedCamera_(first.scene.settings.camera),
      wantedQuality_(quality),
      quality_(qualityThatFits(quality, first.scene, first.assets, {viewSize_})),
      stage_(stageAt(quality_, first.scene, first.assets, viewSize_)) {}

std::string Editor::save(const std::string& path) {
  const Scene kept = workScene();
  std::string earlier = document_.save(kept, path);
  saved_ = inLesson() ? lesson_->before : scene_;
  savedCamera_ = kept.settings.camera;
  input_ = absoluteIfFile(path);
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

void Editor::handle(const act::Open& open) {
  opening_ = {open.value};
  loader_.start([input = open.value] { return loadingOf(input, {})(); });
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
  input_ = absoluteIfFile(opening.input);
  document_ = loaded.document;
  assignments_ = loaded.assignments;
  conflict_ = false;
  ++openings_;
  reloadFailure_.clear();
  if (!again || savedCamera_ != scene_.settings.camera) viewpoint_ = {};
  savedCamera_ = scene_.settings.camera;
  if (!again) {
    selection_ = {};
    spareAssets_.clear();
    objectsToAdd_.clear();
    objectLoader_.abandon();
  }
  dropGestures();
  lesson_.reset();
  stroke_ = {};
  picture_ = nullptr;
  stageStale_ = stageStale_ || again;
  if (compareAgain) handle(act::Compare{true});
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
      rollBack();
    } else if (std::exchange(reloadFailure_, error.what()) == error.what()) {
      return;
    }
    throw;
  }
  reloadFailure_.clear();
  if (assetsServe(assets, scene_)) updateStage(&assets);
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
  while (loading()) loader_.busy() ? takeLoaded() : addLoadedObject();
  while (stageStale_) updateStage();
  commitIfReleased();
}

}  // namespace pelage
