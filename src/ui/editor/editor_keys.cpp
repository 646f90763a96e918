// The parts of Editor that set, move and delete keyframes, and place the scene's camera.
#include "settings/tracks.h"
#include "ui/editor/editor.h"

namespace pelage {

CameraState Editor::cameraState() const {
  if (!viewpoint_.held()) return CameraState::Scene;
  return cameraKeyed(scene_) ? CameraState::Free : CameraState::Moved;
}

void Editor::handle(const act::Key& key) {
  flushEdits();
  const double time = std::min(stage_->time(), kLatestKeyframe);
  if (key.value == kCameraTracks || placesCamera(key.value)) {
    heldViewpoint().keyInto(scene_, time);
    viewpoint_.release();
  } else {
    addKeyframe(scene_, key.value, time);
  }
  paused_ = true;
  stageStale_ = true;
}

void Editor::handle(const act::Unkey& unkey) {
  setValue(scene_, unkey.value, valueAt(scene_, unkey.value, stage_->time()));
  markEdited();
}

void Editor::handle(act::PlaceCamera /*place*/) {
  if (cameraKeyed(scene_)) return handle(act::Key{std::string(kCameraTracks)});
  flushEdits();
  heldViewpoint().writeInto(scene_);
  viewpoint_.release();
}

// A drag starts afresh from where it began, so it spares the keyframes that it passes over.
void Editor::handle(const act::MoveKeys& move) {
  if (!keyframesBeforeDrag_) keyframesBeforeDrag_ = scene_.keyframes;
  scene_.keyframes = *keyframesBeforeDrag_;
  moveKeyframes(scene_, move.value.key, move.value.from, move.value.to);
  stageStale_ = true;
}

void Editor::handle(const act::DeleteKeys& remove) {
  removeKeyframes(scene_, remove.value.key, remove.value.time);
  markEdited();
}

}  // namespace pelage
