// The parts of Editor that set, move and delete keyframes, and place the scene's camera.
#include "settings/tracks.h"
#include "ui/editor/editor.h"

namespace pelage {

CameraState Editor::cameraState() const {
  if (!viewpoint_.held()) return CameraState::Scene;
  return cameraKeyed(scene_) ? CameraState::Free : CameraState::Moved;
}

void Editor::handle(const act::Key& key) {
  if (stale_) show();
  const double time = std::min(stage_->time(), kLatestKeyframe);
  if (key.key == kCameraTracks || placesCamera(key.key)) {
    viewpoint_.hold(*stage_, paneSize());
    viewpoint_.keyInto(scene_, time);
    viewpoint_.letGo();
  } else {
    addKeyframe(scene_, key.key, time);
  }
  paused_ = true;
  stale_ = true;
}

void Editor::handle(act::PlaceCamera /*place*/) {
  if (cameraKeyed(scene_)) return handle(act::Key{std::string(kCameraTracks)});
  if (stale_) show();
  viewpoint_.hold(*stage_, paneSize());
  viewpoint_.writeInto(scene_);
  viewpoint_.letGo();
  stale_ = true;
}

// A drag starts afresh from where it began, so it spares the keyframes that it passes over.
void Editor::handle(const act::MoveKeys& move) {
  if (!keyframesBeforeDrag_) keyframesBeforeDrag_ = scene_.keyframes;
  scene_.keyframes = *keyframesBeforeDrag_;
  moveKeyframes(scene_, move.keys.key, move.keys.from, move.keys.to);
  stale_ = true;
}

void Editor::handle(const act::DeleteKeys& remove) {
  removeKeyframes(scene_, remove.keys.key, remove.keys.time);
  stale_ = true;
  startReload();
}

}  // namespace pelage
